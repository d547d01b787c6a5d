/** The roles that are built in, and cannot be changed. */
export const roles = ['admin', 'analyst', 'viewer'] as const;

export const permissions = [
  'wall:read',
  'messages:read',
  'messages:correct',
  'messages:write',
  'messages:delete',
  'hotspots:curate',
  'alerts:handle',
  'alerts:subscribe',
  'alerts:admin',
  'setup:write',
  'setup:admin',
  'accounts:admin',
  'metrics:read',
] as const;
export type Permission = (typeof permissions)[number];

export interface Principal {
  readonly name: string;
  /** Whose subscriptions are theirs. Links and unnamed tokens come and go, so they share their role's. */
  readonly owner: string;
  readonly roles: string[];
  readonly permissions: Permission[];
  /** The one monitor that a display link may show. */
  readonly monitor?: string;
}

/** A principal, with how it got in and what its pages offer. */
export interface Caller extends Principal {
  /** Null for a link, or a token that is nobody's own. */
  readonly user: string | null;
  readonly credential: Pick<Credential, 'id' | 'kind'>;
  readonly menu: string[];
}

export interface Session {
  readonly secret: string;
  readonly expiresAt: number;
}

/** Where a session began, so that its user can tell it from their others. */
export interface Device {
  readonly address: string;
  readonly browser: string | null;
}

export interface User {
  readonly name: string;
  readonly roles: string[];
  readonly signedInAt: number | null;
}

export interface Users {
  list(): Promise<User[]>;
  /** What is owned goes by name, so one that a removed user or a token has is refused without `inherit`. */
  create(user: { name: string; roles: string[]; password: string; inherit?: boolean }): Promise<User>;
  /** A new password ends all of the user's sessions and tokens. */
  change(name: string, change: { roles?: string[]; password?: string }): Promise<User>;
  remove(name: string): Promise<void>;
  /** By the user, whose other sessions end. */
  changePassword(name: string, passwords: { current: string; password: string }, sessionKept: string): Promise<void>;
}

export interface Grants {
  readonly permissions: Permission[];
  /** The paths of the pages that its header offers. */
  readonly menu: string[];
}

export interface Role extends Grants {
  readonly name: string;
  readonly builtIn: boolean;
}

export interface Roles {
  list(): Promise<Role[]>;
  create(name: string, grants: Grants): Promise<Role>;
  change(name: string, grants: Grants): Promise<Role>;
  remove(name: string): Promise<void>;
}

/** What is known of a secret once it has been handed out. */
export interface Credential {
  readonly id: string;
  readonly kind: 'token' | 'link' | 'session' | 'display';
  readonly name: string | null;
  readonly user: string | null;
  readonly role: string | null;
  readonly monitor: string | null;
  readonly address: string | null;
  readonly browser: string | null;
  readonly createdAt: number;
  readonly usedAt: number | null;
}

/** Those of one kind: everyone's, or one user's. */
export interface Holding {
  readonly kind: Credential['kind'];
  readonly user?: string;
}

export type Wanted =
  | { kind: 'token'; name: string; user: string }
  | { kind: 'token' | 'link'; name?: string; role: string }
  | { kind: 'display'; name: string; monitor: string };

export interface Credentials {
  list(holding: Holding): Promise<Credential[]>;
  /** The secret cannot be shown again. */
  create(wanted: Wanted): Promise<Credential & { secret: string }>;
  revoke(holding: Holding, id: string): Promise<void>;
}

/** One request, for `ums_log`. It holds no secret. */
export interface Operation {
  readonly time: number;
  readonly user: string | null;
  readonly address: string;
  readonly method: string;
  readonly route: string;
  /** The name or id of what it changed. */
  readonly target?: string;
  readonly status: number;
  readonly milliseconds: number;
}

/** An operation must pass all that are given. */
export interface OperationFilters {
  /** Any part of its user, address, method, route and target. */
  readonly text?: string;
  readonly user?: string;
  readonly status?: readonly [lowest: number, highest: number];
  /** Leaves out GET and HEAD. */
  readonly changes?: boolean;
  readonly since?: number;
  readonly until?: number;
}

export interface Accounts {
  /** Whose session, API token or display link this is. */
  identify(secret: string): Promise<Caller | null>;
  signIn(name: string, password: string, device?: Device): Promise<Session | null>;
  /** Trades the secret of a sign-in link, which works once, for a session. */
  redeem(linkSecret: string): Promise<Session | null>;
  signOut(secret: string): Promise<void>;
  readonly users: Users;
  readonly roles: Roles;
  readonly credentials: Credentials;
  record(operations: Operation[]): Promise<void>;
  /** Newest first. `cursor` is the `next` of the page before. */
  findOperations(
    filters: OperationFilters,
    paging: { limit: number; cursor?: string },
  ): Promise<{ items: Operation[]; next: string | null }>;
}
