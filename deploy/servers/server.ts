export interface Place {
  /** Empty, and removed when the server stops. */
  readonly folder: string;
  readonly port: number;
}

export interface Launch {
  readonly command: readonly [string, ...string[]];
  readonly url: string;
}

/** How to run one kind of server on loopback. It counts as ready once its port accepts a connection. */
export interface Server {
  /** The environment variable that gives its URL to Tingfeng. */
  readonly variable: string;
  /** Installs what is missing and fills the folder. */
  prepare(place: Place): Promise<Launch>;
}
