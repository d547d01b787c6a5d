import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Page } from '../../../streams/inbox/contract.ts';
import type { Services } from '../../../streams/services.ts';
import { timeZone } from '../../../streams/settings/source-settings.ts';
import { alertColumns, type Column, deliveryColumns, messageColumns, operationColumns } from '../../exports/lists.ts';
import { MOST_EXPORTED_ROWS, mediaTypes, sheetFormats } from '../../exports/sheet.ts';
import { reach } from '../errors.ts';
import { deliveryFilters } from './deliveries.ts';
import { inboxFilters, listAlerts } from './inbox.ts';
import { filterParameters } from './list-parameters.ts';
import { operationFilters } from './operations.ts';
import { criteriaParameters } from './search-parameters.ts';

/** A page is written in one turn of the event loop. */
const limit = 200;
const rateLimit = { max: 60, timeWindow: '1 minute' };

const file = {
  format: z.enum(sheetFormats).default('csv'),
  language: z.enum(['zh', 'en']).default('en').describe("That of the columns' names."),
  zone: timeZone.default('Asia/Shanghai'),
};

type Pager<Item> = (cursor?: string) => Promise<Page<Item>>;

async function* itemsFrom<Item>(first: Page<Item>, pageAt: Pager<Item>): AsyncGenerator<Item> {
  let left = MOST_EXPORTED_ROWS;
  for (let page = first; ; page = await pageAt(page.next)) {
    yield* page.items.slice(0, left);
    left -= page.items.length;
    if (page.next === null || left <= 0) return;
  }
}

/** If a store fails after the first page, the connection is cut, so that no client takes a part for the whole. */
async function send<Item>(
  reply: FastifyReply,
  name: string,
  { format, language, zone }: z.output<z.ZodObject<typeof file>>,
  columns: Column<Item>[],
  pageAt: Pager<Item>,
): Promise<FastifyReply> {
  const items = itemsFrom(await reach(pageAt()), pageAt);
  async function* rows() {
    for await (const item of items) yield columns.map(({ cell }) => cell(item));
  }
  const headed = columns.map(({ width, isTime, [language]: header }) => ({
    width,
    header: isTime ? `${header} (${zone})` : header,
  }));
  const { writeSheet } = await import('../../exports/write-sheet.ts');
  const day = Temporal.Now.plainDateISO(zone).toString();
  return reply
    .type(mediaTypes[format])
    .header('content-disposition', `attachment; filename="tingfeng-${name}-${day}.${format}"`)
    .send(Readable.from(writeSheet({ name, columns: headed, rows: rows(), zone }, format)));
}

export const exportRoutes: FastifyPluginAsyncZod<{ services: Services }> = async (app, { services }) => {
  const { search, inbox, accounts } = services;
  const about = (list: string) => ({ summary: `Export ${list} as CSV or xlsx, newest first`, tags: ['exports'] });

  app.get(
    '/api/v1/exports/messages',
    {
      config: { access: 'messages:read', rateLimit },
      schema: { ...about('the results of a search'), querystring: criteriaParameters.extend(file).strict() },
    },
    ({ query: { format, language, zone, q: query, ...criteria } }, reply) =>
      send(reply, 'messages', { format, language, zone }, messageColumns, (after) =>
        search.walk({ query, ...criteria, after, limit }),
      ),
  );
  app.get(
    '/api/v1/exports/inbox',
    {
      config: { access: 'alerts:handle', rateLimit },
      schema: { ...about('alerts'), querystring: filterParameters(inboxFilters, file) },
    },
    ({ query: { format, language, zone, ...filters }, principal }, reply) =>
      send(reply, 'alerts', { format, language, zone }, alertColumns, async (cursor) => {
        const { items, next } = await listAlerts(inbox, filters, principal!, { limit, cursor });
        return { items: items.map(({ notice, ...filed }) => ({ ...filed, ...notice })), next };
      }),
  );
  app.get(
    '/api/v1/exports/deliveries',
    {
      config: { access: 'alerts:handle', rateLimit },
      schema: { ...about('deliveries'), querystring: filterParameters(deliveryFilters, file) },
    },
    ({ query: { format, language, zone, ...filters } }, reply) =>
      send(reply, 'deliveries', { format, language, zone }, deliveryColumns, (cursor) =>
        inbox.deliveries(filters, { limit, cursor }),
      ),
  );
  app.get(
    '/api/v1/exports/operations',
    {
      config: { access: 'accounts:admin', rateLimit },
      schema: { ...about('the log of requests'), querystring: filterParameters(operationFilters, file) },
    },
    ({ query: { format, language, zone, q: text, ...filters } }, reply) =>
      send(reply, 'requests', { format, language, zone }, operationColumns, (cursor) =>
        accounts.findOperations({ ...filters, text }, { limit, cursor }),
      ),
  );
};
