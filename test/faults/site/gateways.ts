import { io } from 'socket.io-client';
import { tingfeng } from '../../rig/command.ts';
import type { Site } from './site.ts';
import { waitUntil } from './wait.ts';

/** Signs in on one gateway, opens a wall on another with that session, and acknowledges its alarm on the first. */
export async function useBothGateways(site: Site) {
  const [one, other] = site.workers.filter((worker) => worker.has('gateway'));
  const { stdout } = await tingfeng(['user', 'link', '--config', site.config, '--port', `${one.plan.port}`]);
  const signedIn = await fetch(/http:\S+/.exec(stdout)[0], { redirect: 'manual' });
  // A cookie is named after the port in the address, which behind a load balancer is the same for both.
  const cookie = signedIn.headers.get('set-cookie').split(';')[0];
  const extraHeaders = { cookie: cookie.replace(`${one.plan.port}`, `${other.plan.port}`), origin: other.url };
  const screen = io(other.url, { transports: ['websocket'], extraHeaders });
  using _ = { [Symbol.dispose]: () => screen.close() };
  const shown = new Map();
  for (const event of ['snapshot', 'change'])
    screen.on(event, ({ alerts = [] }, next) => {
      for (const alert of alerts) if (alert.key) shown.set(alert.key, alert);
      next();
    });

  // The wall lists only the latest, so each try takes the newest that the inbox has too.
  await waitUntil('an alarm that is acknowledged on one gateway ends on the other', async () => {
    if (shown.values().some(({ acknowledged }) => acknowledged)) return true;
    const headers = { cookie, origin: one.url, 'content-type': 'application/json' };
    const body = JSON.stringify({ alerts: [...shown.keys()].slice(-100) });
    await (await fetch(`${one.url}/api/v1/inbox/acknowledge`, { method: 'POST', headers, body })).text();
  });
}
