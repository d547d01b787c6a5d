import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { fileLimits } from '../limits.ts';
import { TOO_LONG, unreadable } from './format.ts';
import { refuseBomb } from './input.ts';

const MAX_PARTS = 100_000;

/** Tags come without their namespace prefix. */
export interface XmlVisitor {
  open?(tag: string, attributes: Record<string, string>): void;
  /** `text` is what stood between this tag and the one before it. */
  close?(tag: string, text: string): void;
}

/** The zip of XML parts that an xlsx file is. */
export class Workbook implements Disposable {
  readonly sheets: { name: string; part: string }[] = [];
  sharedStrings: string | undefined;
  from1904 = false;
  readonly #zip: ZipFile;
  readonly #parts = new Map<string, Entry>();
  #unpackedBytes = 0;
  #readBytes = 0;

  private constructor(zip: ZipFile) {
    this.#zip = zip;
  }

  static async open(file: string): Promise<Workbook> {
    using onFailure = new DisposableStack();
    const workbook = onFailure.use(new Workbook(await openPromise(file, { autoClose: false }).catch(damaged)));
    await workbook.#index();
    await workbook.#listSheets();
    onFailure.move();
    return workbook;
  }

  get progress(): number {
    return Math.min(1, this.#readBytes / this.#unpackedBytes);
  }

  /** Visits a part's XML, pausing after each chunk so that the caller can pass on what it has gathered. */
  async *visit(part: string, visitor: XmlVisitor): AsyncGenerator<void> {
    let [text, depth, sinceTag] = ['', 0, 0];
    const unprefixed = (tag: string) => tag.slice(tag.indexOf(':') + 1);
    const parser = new Parser(
      {
        onopentag(tag, attributes) {
          if (++depth > fileLimits.nesting) throw unreadable(`its XML nests deeper than ${fileLimits.nesting} levels`);
          [text, sinceTag] = ['', 0];
          visitor.open?.(unprefixed(tag), attributes);
        },
        ontext: (more) => (text += more),
        onclosetag(tag) {
          depth--;
          visitor.close?.(unprefixed(tag), text);
          text = '';
        },
      },
      { xmlMode: true },
    );
    for await (const chunk of this.#textOf(part)) {
      sinceTag += chunk.length;
      if (sinceTag > fileLimits.rowCharacters) throw unreadable(`in ${part}, ${TOO_LONG}`);
      parser.write(chunk);
      yield;
    }
    if (depth > 0) damaged(new Error(`${part} ends too early`));
  }

  [Symbol.dispose](): void {
    this.#zip.close();
  }

  async *#textOf(part: string): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    try {
      const entry = this.#parts.get(part.toLowerCase());
      if (!entry) throw new Error(`${part} is missing`);
      for await (const chunk of (await this.#zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        this.#readBytes += chunk.length;
        yield decoder.decode(chunk, { stream: true });
      }
    } catch (error) {
      damaged(error);
    }
  }

  async #index(): Promise<void> {
    if (this.#zip.entryCount > MAX_PARTS) throw unreadable(`it holds more than the limit of ${MAX_PARTS} parts`);
    for (const entry of await Array.fromAsync(this.#zip.eachEntry()).catch(damaged)) {
      this.#parts.set(entry.fileName.toLowerCase(), entry);
      // yauzl holds each part to the size that it declares.
      refuseBomb(entry.compressedSize, entry.uncompressedSize);
      this.#unpackedBytes += entry.uncompressedSize;
    }
    refuseBomb(this.#zip.fileSize, this.#unpackedBytes);
    if (this.#parts.has('xl/workbook.xml')) return;
    throw unreadable('it is a zip archive but no xlsx workbook. Unpack it, or save it as xlsx or CSV.');
  }

  async #listSheets(): Promise<void> {
    const targets = new Map<string | undefined, string>();
    const relations = this.visit('xl/_rels/workbook.xml.rels', {
      open: (_, { Id, Type = '', Target = '' }) => {
        const part = posix.resolve('/xl', Target).slice(1);
        if (Type.endsWith('/worksheet')) targets.set(Id, part);
        if (Type.endsWith('/sharedStrings')) this.sharedStrings = part;
      },
    });
    await Array.fromAsync(relations);
    const contents = this.visit('xl/workbook.xml', {
      open: (tag, attributes) => {
        if (tag === 'workbookPr') this.from1904 = ['1', 'true'].includes(attributes.date1904 ?? '');
        const part = targets.get(Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1] ?? '');
        if (tag !== 'sheet' || !part || this.sheets.some((sheet) => sheet.part === part)) return;
        this.sheets.push({ name: attributes.name ?? part, part });
      },
    });
    await Array.fromAsync(contents);
  }
}

function damaged(error: unknown): never {
  throw unreadable(`the workbook is damaged or cut short (${(error as Error).message}). Save or copy it again.`);
}
