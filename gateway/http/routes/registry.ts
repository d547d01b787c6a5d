import avro from 'avsc';
import type { FastifyInstance } from 'fastify';
import { catalogue } from '../../../topics/catalogue.ts';
import { subjectOf, versionsOf } from '../../../topics/schemas.ts';
import { failureOf } from '../errors.ts';

const MEDIA_TYPE = 'application/vnd.schemaregistry.v1+json';

interface Entry {
  readonly subject: string;
  readonly version: number;
  readonly id: number;
  readonly schema: string;
}

function entriesUnder(prefix: string): Entry[] {
  return catalogue.flatMap((topic) =>
    topic.records.flatMap((shape) => {
      const subject = subjectOf(prefix, topic, shape);
      return versionsOf(shape).map(({ id, version, text }) => ({ subject, version, id, schema: text }));
    }),
  );
}

/** What was asked, and of which schemas. */
interface Request {
  readonly entries: Entry[];
  readonly params: Record<string, string | undefined>;
  readonly body: { schema?: string } | undefined;
}

/** The first three digits of a Confluent error code are its HTTP status. */
class RegistryError extends Error {
  readonly errorCode: number;
  readonly statusCode: number;

  constructor(errorCode: number, message: string) {
    super(message);
    this.errorCode = errorCode;
    this.statusCode = Number(String(errorCode).slice(0, 3));
  }
}

function refuse(errorCode: number, message: string): never {
  throw new RegistryError(errorCode, message);
}

const readOnly = () => refuse(42205, 'This registry is read-only. Use one of the schemas that it already has.');

function withId({ entries, params }: Request): Entry[] {
  const found = entries.filter(({ id }) => String(id) === params.id);
  return found.length > 0 ? found : refuse(40403, `Schema ${params.id} not found`);
}

function underSubject({ entries, params }: Request): Entry[] {
  const found = entries.filter(({ subject }) => subject === params.subject);
  return found.length > 0 ? found : refuse(40401, `Subject '${params.subject}' not found.`);
}

function atVersion(request: Request): Entry {
  const { version = '' } = request.params;
  const latest = version === 'latest' || version === '-1';
  if (!latest && !/^[1-9]\d*$/.test(version)) refuse(42202, 'A version is a number from 1, or "latest".');
  return underSubject(request).at(latest ? -1 : Number(version) - 1) ?? refuse(40402, `Version ${version} not found.`);
}

/** Of the parsing canonical form, so that layout and documentation make no difference. */
function fingerprint(schema: string): string {
  try {
    return avro.Type.forSchema(JSON.parse(schema)).fingerprint().toString('hex');
  } catch {
    return refuse(42201, 'Invalid schema. Send {"schema": "..."} with an Avro schema as a JSON string.');
  }
}

function lookUp(request: Request): Entry | undefined {
  const candidates = underSubject(request);
  const wanted = fingerprint(request.body?.schema ?? '');
  return candidates.findLast(({ schema }) => fingerprint(schema) === wanted);
}

const routes: [method: string, url: string, answer: (request: Request) => unknown][] = [
  ['GET', '/schemas', ({ entries }) => entries],
  ['GET', '/schemas/types', () => ['AVRO']],
  ['GET', '/schemas/ids/:id', (request) => ({ schema: withId(request)[0]?.schema })],
  ['GET', '/schemas/ids/:id/schema', (request) => withId(request)[0]?.schema],
  ['GET', '/schemas/ids/:id/subjects', (request) => withId(request).map(({ subject }) => subject)],
  [
    'GET',
    '/schemas/ids/:id/versions',
    (request) => withId(request).map(({ subject, version }) => ({ subject, version })),
  ],
  ['GET', '/subjects', ({ entries }) => [...new Set(entries.map(({ subject }) => subject))]],
  ['GET', '/subjects/:subject/versions', (request) => underSubject(request).map(({ version }) => version)],
  ['GET', '/subjects/:subject/versions/:version', atVersion],
  ['GET', '/subjects/:subject/versions/:version/schema', (request) => atVersion(request).schema],
  ['POST', '/subjects/:subject', (request) => lookUp(request) ?? refuse(40403, 'Schema not found')],
  // Serializers register before they write. Registering a schema that is already there changes nothing.
  ['POST', '/subjects/:subject/versions', (request) => lookUp(request) ?? readOnly()],
  ['GET', '/config/:subject?', () => ({ compatibilityLevel: 'BACKWARD' })],
  ['GET', '/mode/:subject?', () => ({ mode: 'READONLY' })],
];

/** The topics' schemas in the API of Confluent's Schema Registry, whose error shape its clients expect. */
export async function registryRoutes(app: FastifyInstance, { topicPrefix = '' }): Promise<void> {
  // A serializer asks by the topic's name on the broker.
  const entries = [...new Set([topicPrefix, ''])].flatMap(entriesUnder);
  app.addContentTypeParser('*', { parseAs: 'string' }, app.getDefaultJsonParser('error', 'error'));
  app.setErrorHandler((error, _, reply) => {
    const { status, message } = failureOf(error);
    if (status === 401) reply.header('www-authenticate', 'Basic realm="Tingfeng"');
    const error_code = error instanceof RegistryError ? error.errorCode : status;
    return reply.status(status).type(MEDIA_TYPE).send({ error_code, message });
  });
  app.setNotFoundHandler(({ method }) => (method === 'GET' ? refuse(404, 'HTTP 404 Not Found') : readOnly()));

  for (const [method, url, answer] of routes) {
    app.route<{ Params: Request['params']; Body: Request['body'] }>({
      method,
      url,
      config: { access: 'signed-in', basicAuth: true },
      handler: ({ params, body }, reply) => reply.type(MEDIA_TYPE).send(answer({ entries, params, body })),
    });
  }
}
