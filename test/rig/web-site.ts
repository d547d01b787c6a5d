import dns from 'node:dns/promises';
import { syncBuiltinESMExports } from 'node:module';
import { webServer } from './web-server.ts';

/** Serves `pages` by path, as they are at the time of each request. A number is a status, and a function answers itself. */
export async function webSite(pages) {
  const server = await webServer((request, response) => {
    const page = pages[request.url] ?? 404;
    if (typeof page === 'function') page(response, request);
    else if (typeof page === 'number') response.writeHead(page).end();
    else response.end(page);
  });
  /** The pages asked for since this was last called. */
  const takePages = () => server.takePaths().filter((path) => !path.endsWith('/robots.txt'));
  return Object.assign(server, { pages, takePages });
}

export const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();

const linksTo = (paths) => paths.map((path) => `<li><a href="${path}">链接</a></li>`).join('');

export const listPage = (...paths) => `<title>栏目</title><ul>${linksTo(paths)}</ul>`;

export const newsPage = (title, { text = `${title}，后勤处今天发布了详细的说明。`, links = [] } = {}) =>
  `<title>${title}_校园新闻网</title><nav>${linksTo(links)}</nav><h1>${title}</h1>
  <div>2026-03-14 08:30 来源：后勤处</div><div><p>${text}</p></div><footer>版权所有，请勿转载。</footer>`;

/**
 * Has every `.test` name pass for a public one while a test runs. Only for a source behind a proxy of the test's own,
 * which gets the name: the address is checked, and nothing connects to it.
 */
export function namesArePublic(t) {
  const { lookup } = dns;
  const mock = t.mock.method(dns, 'lookup', async (host, options) =>
    host.endsWith('.test') ? [{ address: '1.2.3.4', family: 4 }] : lookup(host, options),
  );
  syncBuiltinESMExports();
  t.after(() => {
    mock.mock.restore();
    syncBuiltinESMExports();
  });
}
