import { Mistake } from '../../../processors/mistake.ts';
import { inbound } from '../../../topics/inbound.ts';
import type { Connection } from './connection.ts';
import type { Broker, KafkaFailure } from './protocol.ts';
import { survey, type TopicState } from './survey.ts';

const coordinators = [
  { coordinatorType: 0, id: inbound.name, right: 'Read on groups' },
  { coordinatorType: 1, id: `${inbound.name}-0`, right: 'Write on transactional ids' },
];

/** The ACLs that a monitor needs and this user lacks. Without this, each task would find out alone, and try for ever. */
export async function missingRights(broker: Broker, prefix: string, topics: TopicState[]): Promise<string[]> {
  const missing: string[] = [];
  for (const operation of ['Read', 'Write']) {
    // Only other systems have to write there.
    const needed = topics.filter(({ name }) => operation === 'Read' || name !== prefix + inbound.name);
    const denied = needed.filter(({ denied }) => denied.includes(operation)).map(({ name }) => name);
    if (denied.length > 0) missing.push(`${operation} on ${denied.length > 3 ? 'topics' : denied.join(', ')}`);
  }
  for (const { coordinatorType, id, right } of coordinators) {
    // A broker checks the right first, so any other refusal means that it is there.
    await broker.findGroupCoordinator({ groupId: prefix + id, coordinatorType }).catch((error: KafkaFailure) => {
      if (!error.type) throw error;
      if (isDenied(error)) missing.push(right);
    });
  }
  return missing;
}

export function isDenied(error: unknown): boolean {
  return (error as KafkaFailure).type?.endsWith('_AUTHORIZATION_FAILED') ?? false;
}

export async function requireRights(connection: Connection, prefix: string, names: string[]): Promise<void> {
  const missing = await connection.ask(async (session) => {
    const broker = await session.anyBroker();
    return missingRights(broker, prefix, [...(await survey(broker, names)).topics.values()]);
  });
  if (missing.length === 0) return;
  throw new Mistake('kafka_denied', `Kafka does not allow this user: ${missing.join('; ')}. ${aclAdvice(prefix)}`);
}

export const aclAdvice = (prefix: string): string => `Add ACLs for the names that start with "${prefix}".`;
