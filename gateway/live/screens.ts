import type { Namespace, Socket } from 'socket.io';
import { z } from 'zod';
import type { Principal } from '../../streams/stores/accounts/contract.ts';
import { admit, type Guard } from './admission.ts';
import { viewFor } from './audience.ts';
import { changeBetween } from './changes.ts';
import { isoTime } from './present.ts';
import type { ScreenEvents, WallView } from './protocol.ts';
import { inRounds } from './rounds.ts';
import type { WallState } from './wall-state.ts';

const greeting = z.object({ monitor: z.string().optional() });

interface Viewer {
  readonly principal: Principal;
  readonly shown: WallView;
}
type Screen = Socket<object, ScreenEvents, object, Viewer>;

/** Feeds walls over Socket.IO. */
export function serveScreens(
  screens: Namespace<object, ScreenEvents, object, Viewer>,
  guard: Guard,
  wall: WallState,
): void {
  admit(screens, guard, 'wall:read', (auth, principal) => ({
    principal,
    shown: viewFor(wall, principal, greeting.parse(auth).monitor),
  }));
  const catchUps = new Set<() => void>();
  screens.on('connection', (screen) => {
    const catchUp = feed(screen, wall);
    catchUps.add(catchUp);
    screen.once('disconnect', () => catchUps.delete(catchUp));
  });
  wall.on('turn', inRounds(catchUps));
}

/** One event is in flight at a time. A slow screen gets fewer, larger changes, and nothing queues up for it. */
function feed(screen: Screen, wall: WallState): () => void {
  let { principal, shown } = screen.data;
  let number = 0;
  let ready = false;
  const acknowledged = () => {
    ready = true;
  };
  const catchUp = () => {
    if (!ready) return;
    if (!wall.has(shown.monitor)) return void screen.disconnect(true);
    const view = viewFor(wall, principal, shown.monitor);
    const change = changeBetween(shown, view, number + 1);
    if (!change) return;
    [shown, number, ready] = [view, change.number, false];
    screen.emit('change', change, acknowledged);
  };
  screen.emit('snapshot', { ...shown, number: 0, now: isoTime(Date.now()) }, acknowledged);
  return catchUp;
}
