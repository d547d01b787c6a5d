import { Decoder, Encoder, type Packet, PacketType } from 'socket.io-parser';

const written = new WeakMap<object, string>();

/** The parts of a view are never altered, so each is written out once for all screens. */
function partJson(part: unknown): string {
  if (Array.isArray(part)) return `[${part.map(partJson).join()}]`;
  if (typeof part !== 'object' || part === null) return JSON.stringify(part);
  return written.getOrInsertComputed(part, () => JSON.stringify(part));
}

class WallEncoder extends Encoder {
  override encode(packet: Packet): string[] {
    if (packet.type !== PacketType.EVENT || packet.nsp !== '/') return super.encode(packet);
    const [event, parts] = packet.data as [string, object];
    const fields = Object.entries(parts).flatMap(([name, part]) =>
      part === undefined ? [] : `"${name}":${partJson(part)}`,
    );
    const [header] = super.encode({ ...packet, data: undefined });
    return [`${header}["${event}",{${fields.join()}}]`];
  }
}

/** Socket.IO's own format. Its encoder would walk and write a ranking again for each of thousands of screens. */
export const sharingParser = { Encoder: WallEncoder, Decoder };
