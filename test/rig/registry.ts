import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { json } from 'node:stream/consumers';
import type { TestContext } from 'node:test';
import avro from 'avsc';
import { newAuthority } from './certificates.ts';

const authority = newAuthority();
const files = authority.issue('registry');
const typeOf = (schema: string) => avro.Type.forSchema(JSON.parse(schema));

/**
 * A stand-in for Confluent's Schema Registry, written from its API reference, with TLS and basic authentication. Ids
 * count from 1, a schema has one id under every subject, and a subject takes only BACKWARD changes.
 */
export async function standInRegistry(t: TestContext) {
  const schemas: string[] = [];
  const subjects = new Map<string, number[]>();
  const registry = {
    subjects,
    schemas,
    /** If set, the status that a proxy answers everything with. */
    outage: undefined as number | undefined,
    refused: 0,
    url: '',
    register(subject: string, schema: string) {
      if (!schemas.includes(schema)) schemas.push(schema);
      const id = schemas.indexOf(schema) + 1;
      const ids = subjects.getOrInsert(subject, []);
      if (!ids.includes(id)) ids.push(id);
      return id;
    },
  };

  function answer(method: string, path: string, user: string, schema: string): [number, object] {
    const error = (code: number, message: string) => [Number(`${code}`.slice(0, 3)), { error_code: code, message }];
    if (!['writer:p@ss', 'reader:p@ss'].includes(user)) return error(401, 'Unauthorized');
    const [, byId] = /^\/schemas\/ids\/(\d+)$/.exec(path) ?? [];
    if (byId) return schemas[byId - 1] ? [200, { schema: schemas[byId - 1] }] : error(40403, 'Schema not found');
    const [, subject, registering] = /^\/subjects\/([^/]+)(\/versions)?$/.exec(path) ?? [];
    if (!subject || method !== 'POST') return error(404, 'HTTP 404 Not Found');
    const ids = subjects.get(subject);
    if (!registering) {
      if (!ids) return error(40401, `Subject '${subject}' not found.`);
      const id = schemas.indexOf(schema) + 1;
      const version = ids.indexOf(id) + 1;
      return version ? [200, { subject, id, version, schema }] : error(40403, 'Schema not found');
    }
    if (user.startsWith('reader')) return error(40301, 'User is denied operation Write on Subject');
    try {
      if (ids) typeOf(schema).createResolver(typeOf(schemas[ids.at(-1) - 1]));
    } catch {
      return error(409, 'Schema being registered is incompatible with an earlier schema');
    }
    return [200, { id: registry.register(subject, schema) }];
  }

  const server = createServer({ cert: readFileSync(files.cert), key: readFileSync(files.key) }, (request, response) => {
    void (request.method === 'POST' ? json(request) : Promise.resolve({})).then(({ schema }) => {
      if (registry.outage) return (registry.refused++, response.writeHead(registry.outage).end('no backend'));
      const user = atob(request.headers.authorization?.slice('Basic '.length) ?? '');
      const [status, body] = answer(request.method, request.url.replace(/^\/api|\?.*/g, ''), user, schema);
      response.writeHead(status, { 'content-type': 'application/vnd.schemaregistry.v1+json' });
      response.end(JSON.stringify(body));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  registry.url = `https://writer:p%40ss@127.0.0.1:${server.address().port}/api?ca=${authority.ca}`;
  return registry;
}
