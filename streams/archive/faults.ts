import { logger } from '../logger.ts';

const consequences = {
  pages: 'Pages are not being archived',
  sealing: 'Archive files are not being sealed',
  shipping: 'Archived pages are waiting in the spool',
  retention: 'Old archive files are not being removed',
  images: 'Some images are not being archived',
};
type Duty = keyof typeof consequences;

/** Keeps the archive's failures from stopping anything, and from going unnoticed. */
export class Faults {
  readonly #standing = new Map<Duty, string>();

  /** The gravest that has not been followed by a success. */
  get worst(): string | null {
    return (Object.keys(consequences) as Duty[]).map((duty) => this.#standing.get(duty)).find(Boolean) ?? null;
  }

  /** Null if the work fails. */
  async attempt<T>(duty: Duty, work: () => T | Promise<T>): Promise<T | null> {
    try {
      return await work();
    } catch (error) {
      const fault = `${consequences[duty]}. ${(error as Error).message}.`;
      if (!this.#standing.has(duty)) logger.error(fault);
      this.#standing.set(duty, fault);
      return null;
    }
  }

  clear(duty: Duty): void {
    if (this.#standing.delete(duty)) logger.info({ duty }, 'The archive works again');
  }

  /** For work whose success shows that all is well. */
  async check(duty: Duty, work: () => void | Promise<void>): Promise<void> {
    if ((await this.attempt(duty, work)) !== null) this.clear(duty);
  }
}
