export interface Finding {
  /** A fault can lose records, give wrong results or stop the monitor. A warning may be somebody's choice. */
  readonly level: 'fault' | 'warning';
  /** One topic, several, or the brokers. */
  readonly about: string;
  readonly problem: string;
  readonly remedy: string;
}
