/** Something wrong in what a user gave us. The message says what and how to mend it, so it is shown with no stack. */
export class Mistake extends Error {
  override readonly name = 'Mistake';
  /** Stable, in snake case, for programs. */
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
