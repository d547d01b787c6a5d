import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { Trouble } from '../trouble.ts';

const names = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

/** It can resolve no name or address and send no datagram, so it has only what Tingfeng fetches for it. */
const offline = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Starts the user's own Chromium, with an empty profile and no network. */
export async function launchChromium(chosen: string | undefined): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = (chosen ? [chosen] : names).flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = [chosen ?? [], onPath].flat().find(isProgram);
  if (!executablePath) {
    const where = chosen ? `${chosen} is not a program` : 'there is none on PATH';
    throw new Trouble('failing', `This source needs Chromium, and ${where}. Give its path in the "chromium" setting.`);
  }
  const { chromium } = await import('playwright-core');
  try {
    return await chromium.launch({
      executablePath,
      args: [...offline, '--disable-gpu', '--js-flags=--max-old-space-size=512'],
      // As root it will not start with its sandbox.
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const { message } = error as Error;
    const why = /sandbox/i.test(message.replace(/<launching>.*/, ''))
      ? 'it has no usable sandbox here'
      : message.split('\n', 1)[0];
    throw new Trouble('failing', `${executablePath} did not start: ${why}`);
  }
}
