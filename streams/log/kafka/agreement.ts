import { setTimeout as sleep } from 'node:timers/promises';
import { inTime } from '../../in-time.ts';
import { logger } from '../../logger.ts';
import type { Subscription } from '../log.ts';
import { parseAddress } from './address.ts';
import { Connection } from './connection.ts';
import type { Broker, KafkaFailure } from './protocol.ts';
import { approach } from './refusals.ts';

interface Generation {
  readonly memberId: string;
  readonly generationId: number;
}

/** The requests that kafkajs's typings leave out. */
interface Coordinator extends Broker {
  lookupRequest(...api: unknown[]): (request: { memberId: string }) => unknown;
  joinGroup(request: object): Promise<Generation>;
  syncGroup(request: object): Promise<unknown>;
  heartbeat(request: object): Promise<unknown>;
  leaveGroup(request: object): Promise<unknown>;
}

export interface Terms {
  readonly url: string;
  readonly groupId: string;
  /** What every member must say alike. */
  readonly word: string;
  /** How long a member that has died goes on counting. */
  readonly sessionMs: number;
}

const HEARTBEAT_MS = 1000;
const LEAVING_MS = 1000;

/**
 * A broker gives a member its id as soon as the protocol fits, and kafkajs then asks again with it. That answer waits
 * for every other member, even one that has died, so `onNamed` hears of the id first.
 */
function join(coordinator: Coordinator, request: object, onNamed: (memberId: string) => void): Promise<Generation> {
  const lookupRequest: Coordinator['lookupRequest'] =
    (...api) =>
    (sent) => {
      if (sent.memberId) onNamed(sent.memberId);
      return coordinator.lookupRequest(...api)(sent);
    };
  return coordinator.joinGroup.call(Object.assign(Object.create(coordinator), { lookupRequest }), request);
}

/**
 * Is one of the processes that say the same word, or resolves to null while any says another. The word is a group's
 * protocol, so the broker decides. `onOusted` is called if others have taken the group while this one was cut off.
 */
export async function agree(terms: Terms, onOusted: () => void): Promise<Subscription | null> {
  const { groupId, word, sessionMs } = terms;
  const address = parseAddress(terms.url);
  const connection = new Connection(address, { resend: true });
  const stopping = new AbortController();
  const admission = Promise.withResolvers<boolean>();
  let [memberId, isAdmitted] = ['', false];
  function admit(given: string): void {
    [memberId, isAdmitted] = [given, true];
    admission.resolve(true);
  }
  const ask = <T>(request: (coordinator: Coordinator) => Promise<T>, line = connection): Promise<T> =>
    line.ask(async (session) => request((await session.coordinator('group', groupId)) as Coordinator));

  /** Lasts until a request fails, as one does whenever a member comes or goes. */
  async function attend(): Promise<never> {
    const protocol = { protocolType: 'tingfeng', groupProtocols: [{ name: word, metadata: Buffer.alloc(0) }] };
    const request = { groupId, ...protocol, sessionTimeout: sessionMs, rebalanceTimeout: sessionMs };
    const { generationId, ...joined } = await ask((coordinator) => join(coordinator, { ...request, memberId }, admit));
    admit(joined.memberId);
    await ask((coordinator) => coordinator.syncGroup({ groupId, memberId, generationId, groupAssignment: [] }));
    for (;;) {
      await sleep(Math.min(HEARTBEAT_MS, sessionMs / 4), undefined, { signal: stopping.signal });
      await ask((coordinator) => coordinator.heartbeat({ groupId, memberId, groupGenerationId: generationId }));
    }
  }

  const attending = (async () => {
    for (;;) {
      const failure: KafkaFailure = await attend().catch((error) => error);
      if (stopping.signal.aborted) return;
      if (failure.type === 'INCONSISTENT_GROUP_PROTOCOL') return isAdmitted ? onOusted() : admission.resolve(false);
      if (failure.type === 'UNKNOWN_MEMBER_ID') memberId = '';
      else if (!isAdmitted) return admission.reject(failure);
      else if (failure.type !== 'REBALANCE_IN_PROGRESS') {
        logger.debug({ group: groupId, reason: failure.message }, 'Joining again');
        await sleep(HEARTBEAT_MS, undefined, { signal: stopping.signal }).catch(() => {});
      }
    }
  })();

  async function stop(): Promise<void> {
    stopping.abort();
    connection.close();
    await attending;
    if (!memberId) return;
    using line = new Connection(address, { resend: false });
    const leaving = ask((coordinator) => coordinator.leaveGroup({ groupId, memberId }), line).catch(() => {});
    await inTime(leaving, LEAVING_MS);
  }

  const isIn = await approach(address, () => admission.promise).finally(() => isAdmitted || connection.close());
  return isIn ? { stop } : null;
}
