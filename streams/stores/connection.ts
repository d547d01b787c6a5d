import { Mistake } from '../../processors/mistake.ts';

/** How long a server has to answer a new connection. */
export const CONNECT_MS = 5000;
/** How long it may stay silent after that. */
export const SILENCE_MS = 30_000;

/** Says which store failed. It keeps no cause, because drivers' errors carry URLs and whole statements. */
class StoreFailure extends Error {}

/** A database that is opened on first use, and again on the next use if that fails. */
export class Connection<Database extends { close(): Promise<void> }> {
  readonly #name: string;
  readonly #open: (name: string) => Promise<Database>;
  readonly #credentials: string;
  #opening: Promise<Database> | undefined;
  #closed = false;

  constructor(name: string, open: (name: string) => Promise<Database>, credentials = '') {
    this.#name = name;
    this.#open = open;
    this.#credentials = credentials;
  }

  static toServer<Database extends { close(): Promise<void> }>(
    product: string,
    url: string,
    open: (url: string) => Promise<Database>,
  ): Connection<Database> {
    // Not `new URL`, which takes neither a list of hosts nor a badly escaped password.
    const [, credentials, hosts] = /\/\/(.*@)?([^/?&]*)/s.exec(url) ?? [];
    return new Connection(`${product} at ${hosts}`, () => open(url), credentials);
  }

  async use<T>(work: (database: Database) => Promise<T>): Promise<T> {
    try {
      if (this.#closed) throw new Error('The stores are closed');
      this.#opening ??= this.#open(this.#name).catch((error: unknown) => {
        this.#opening = undefined;
        throw error;
      });
      return await work(await this.#opening);
    } catch (error) {
      if (error instanceof Mistake || error instanceof StoreFailure) throw error;
      const { message, code } = error as NodeJS.ErrnoException;
      throw new StoreFailure(`${this.#name}: ${message.replaceAll(this.#credentials, '') || code}`);
    }
  }

  ready(): Promise<void> {
    return this.use(async () => {});
  }

  async close(): Promise<void> {
    const opening = this.#opening;
    this.#closed = true;
    this.#opening = undefined;
    await (await opening?.catch(() => undefined))?.close();
  }
}
