import { Mistake } from '../../../processors/mistake.ts';
import { catalogue } from '../../../topics/catalogue.ts';
import { subjectOf, versionsOf } from '../../../topics/schemas.ts';
import type { TopicInfo } from '../../../topics/topic.ts';
import type { RegistryClient, RegistryFailure } from './client.ts';

/** For each public topic, the registry's id for each of Tingfeng's own. */
export type Ids = Map<TopicInfo, Map<number, number>>;

/** Registers the public topics' schemas. The others are no one else's to read, and keep their own ids. */
export async function registerSchemas(client: RegistryClient, prefix: string): Promise<Ids> {
  async function register(topic: TopicInfo): Promise<[TopicInfo, Map<number, number>]> {
    const ids = new Map<number, number>();
    for (const shape of topic.records) {
      const subject = subjectOf(prefix, topic, shape);
      // Oldest first, so that the subject's latest version is today's.
      for (const { id, text } of versionsOf(shape))
        ids.set(id, await client.idOf(subject, text).catch((error) => refuse(client, subject, error)));
    }
    return [topic, ids];
  }
  const published = catalogue.filter(({ audience }) => audience === 'public');
  return new Map(await Promise.all(published.map(register)));
}

function refuse(client: RegistryClient, subject: string, { status, message }: RegistryFailure): never {
  client.close();
  const advice: Record<number, string> = {
    401: 'Check the user and password in the "registry" setting.',
    403: `Allow this user to read and write the subject ${subject}.`,
    409: `The subject ${subject} holds a schema that Tingfeng's does not fit. Delete it, or choose another "prefix".`,
    422: `If it is read-only, register the schemas of ${subject} from the gateway's /registry.`,
  };
  const usual = /certificate/.test(message)
    ? 'Name its CA in the URL with ?ca=FILE, and a client certificate with cert=FILE&key=FILE.'
    : 'Check that it is running, and the "registry" setting.';
  const reason = message.replace(/^tingfeng - (Error, status \d+: )?/, '').slice(0, 300);
  throw new Mistake(
    'registry_unavailable',
    `Cannot use the schema registry at ${client.address} (${reason}). ${advice[status ?? 0] ?? usual}`,
  );
}
