import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { readMessages } from '../../streams/sources/files/read-file.ts';
import { newFolder } from './folder.ts';

const folder = newFolder();

export const vantage = { zone: 'Asia/Shanghai', now: Date.parse('2027-01-05T12:00:00+08:00') };

export function saved(name, content) {
  const file = join(folder, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

/** Everything that reading a file gives: its messages, the rows that it could not read, and why it stopped. */
export async function outcomeOf(file, options = {}) {
  const rows = [];
  let refusal;
  try {
    for await (const batch of readMessages(file, { ...vantage, ...options })) rows.push(...batch);
  } catch (error) {
    if (error.name !== 'Mistake') throw error;
    refusal = error.message;
  }
  const good = rows.filter((row) => row.message);
  return {
    messages: good.map(({ message }) => message),
    lines: good.map(({ line }) => line),
    problems: rows.filter((row) => row.reason).map(({ line, reason }) => `${line}: ${reason}`),
    refusal,
  };
}

export const read = (name, content, options = {}) => outcomeOf(saved(name, content), options);

/** The messages of a file that must have no fault. */
export async function messagesIn(name, content, options = {}) {
  const { messages, problems, refusal } = await read(name, content, options);
  if (refusal || problems.length > 0) throw new Error(refusal ?? problems.join('\n'));
  return messages;
}

export function csvOf(rows, separator = ',') {
  const cellOf = (cell) => (/[",;\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return rows.map((row) => `${row.map((cell) => cellOf(String(cell))).join(separator)}\n`).join('');
}

/** Text in GBK or Big5, with `?` for what it lacks, as Excel writes. */
export function encoded(text, encoding) {
  const decoder = new TextDecoder(encoding);
  const codes = new Map();
  for (let code = 0xfefe; code >= 0x8140; code--) {
    const pair = Uint8Array.of(code >> 8, code & 0xff);
    const character = decoder.decode(pair);
    if (!codes.has(character) || code >= 0xa140) codes.set(character, pair);
  }
  return Buffer.concat(Array.from(text, (c) => (c < '\x80' ? Buffer.from(c) : (codes.get(c) ?? Buffer.from('?')))));
}

export function zipOf(parts) {
  const fields = (...pairs) =>
    Buffer.concat(pairs.map(([value, size]) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer, 0, size)));
  const [bodies, index] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(parts)) {
    const [name, plain, packed] = [Buffer.from(path), Buffer.from(content), deflateRawSync(content)];
    const sizes = fields([crc32(plain), 4], [packed.length, 4], [plain.length, 4], [name.length, 4]);
    const shared = Buffer.concat([fields([20, 4], [8, 6]), sizes]);
    index.push(fields([0x02014b50, 6]), shared, fields([0, 6], [0, 4], [offset, 4]), name);
    bodies.push(Buffer.concat([fields([0x04034b50, 4]), shared, name, packed]));
    offset += bodies.at(-1).length;
  }
  const directory = Buffer.concat(index);
  const end = fields([0x06054b50, 8], [bodies.length, 2], [bodies.length, 2], [directory.length, 4], [offset, 6]);
  return Buffer.concat([...bodies, directory, end]);
}

/** A workbook from rows by sheet name. A cell is a number, a string, null, or `{ xml }` to write it out by hand. */
export function xlsxOf(sheets, { from1904 = false } = {}) {
  const strings = new Map();
  const cellOf = (cell, column, row) => {
    const start = `<c r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (cell === null) return '';
    if (typeof cell === 'number') return `${start}><v>${cell}</v></c>`;
    return start + (cell.xml ?? ` t="s"><v>${strings.getOrInsert(cell, strings.size)}</v></c>`);
  };
  const rowOf = (cells, row) => `<row r="${row + 1}">${cells.map((cell, at) => cellOf(cell, at, row)).join('')}</row>`;
  const names = Object.keys(sheets);
  const relation = (id, type) => `<Relationship Id="${id}" Type="relationships/${type}" Target="${id}.xml"/>`;
  const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return zipOf({
    'xl/workbook.xml': `<workbook><workbookPr date1904="${Number(from1904)}"/><sheets>${names.map((name, at) => `<sheet name="${name}" r:id="s${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => relation(`s${at}`, 'worksheet')).join('')}${relation('strings', 'sharedStrings')}</Relationships>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/s${at}.xml`,
        `<worksheet><sheetData>${sheets[name].map(rowOf).join('')}</sheetData></worksheet>`,
      ]),
    ),
    'xl/strings.xml': `<sst>${[...strings.keys()].map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`,
  });
}
