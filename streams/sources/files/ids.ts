import { crc32 } from 'node:zlib';
import { isRuinedId } from '../draft.ts';

const BASE_62 = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
/** A spreadsheet keeps 15 digits of a number, and writes noughts for the rest. */
const MAYBE_ROUNDED = /^\d{15}0+$/;
const REMEMBERED_IDS = 100_000;

/** Undoes what tables do to an id: `123.0` from pandas, and `="123"` or `'123` to keep Excel off it. */
export function plainId(cell: string): string {
  const id = cell.trim().replace(/^="(.*)"$|^'(\d+)$|^(\d+)\.0$/, '$1$2$3');
  if (!isRuinedId(id)) return id;
  const digits = String(Number(id));
  const isWhole = id.replace(/\.|e.*/gi, '') === digits && Number.isSafeInteger(Number(id));
  return isWhole ? digits : id;
}

export function mayHaveLostDigits(id: string): boolean {
  return MAYBE_ROUNDED.test(id) || isRuinedId(id);
}

/** Weibo's `bid` is the id in base 62, four characters for each seven digits. */
export function idFromBid(bid: string): string | undefined {
  if (!/^[\da-z]{9}$/i.test(bid)) return undefined;
  const groups = [bid.slice(0, 1), bid.slice(1, 5), bid.slice(5)].map((group) =>
    group.split('').reduce((sum, character) => sum * 62 + BASE_62.indexOf(character), 0),
  );
  return groups.map((group, at) => String(group).padStart(at === 0 ? 0 : 7, '0')).join('');
}

/** The whole id among the numbers in `clue`: the one that a spreadsheet would have turned into `damaged`. */
export function restoredId(damaged: string, clue: string): string | undefined {
  const kept = damaged.replace(/[.,]|e.*/gi, '').slice(0, 15).length;
  const value = Number(damaged.replace(',', '.'));
  return clue.match(/\d{10,}/g)?.find((id) => Math.abs(Number(id) - value) <= 10 ** (id.length - kept));
}

/** Notices when a doubtful id, such as one that rounding may have touched, is shared by different messages. */
export class DoubtfulIds {
  readonly #owners = new Map<string, number>();

  /** `owner` is what stays the same when a message is edited. */
  isTaken(id: string, owner: string): boolean {
    if (this.#owners.size >= REMEMBERED_IDS) this.#owners.clear();
    const mark = crc32(owner) >>> 2;
    return this.#owners.getOrInsert(id, mark) !== mark;
  }
}
