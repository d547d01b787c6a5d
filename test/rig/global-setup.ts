import { serverNames } from '../../deploy/servers/servers.ts';
import { testServer } from './servers.ts';

/** Starts each server once for all the test files. */
export async function globalSetup() {
  await Promise.all(serverNames.map(testServer));
}
