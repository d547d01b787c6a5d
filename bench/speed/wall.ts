import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { cost, during, spread } from './figures.ts';
import type { Started } from './program.ts';

const ENGINE_OPEN = 0x30;
const ENGINE_PING = 0x32;

/** A screen that acknowledges each event and parses none, since thousands share the cores with the monitor. */
async function openScreen({ url, token }: Started, take: (frame: Buffer) => void): Promise<Disposable> {
  const socket = new WebSocket(`${url}/socket.io/?EIO=4&transport=websocket`, { skipUTF8Validation: true });
  socket.on('message', (frame: Buffer) => {
    if (frame[0] === ENGINE_OPEN) return socket.send(`40${JSON.stringify({ token })}`);
    if (frame[0] === ENGINE_PING) return socket.send('3');
    const number = /^42(\d+)/.exec(frame.toString('latin1', 0, 16))?.[1];
    if (number === undefined) return;
    socket.send(`43${number}[]`);
    socket.emit('shown');
    take(frame);
  });
  await once(socket, 'shown');
  return { [Symbol.dispose]: () => socket.terminate() };
}

/** Pushes this many messages a second until it is disposed of. */
function background(monitor: Started, rate: number, message: (index: number) => object): AsyncDisposable {
  let stopped = false;
  const pushing = (async () => {
    for (let sent = 0, began = performance.now(); !stopped; sent += rate / 5) {
      await sleep(Math.max(0, began + (1000 * sent) / rate - performance.now()));
      const batch = Array.from({ length: rate / 5 }, (_, index) => message(sent + index));
      await monitor.request('/api/v1/messages', batch);
    }
  })();
  return {
    [Symbol.asyncDispose]() {
      stopped = true;
      return pushing;
    },
  };
}

/** From sending a push that raises an alert until each screen has it, while rankings and messages flow too. */
export async function manyScreens(
  monitor: Started,
  count: number,
  message: (index: number) => object,
): Promise<string[]> {
  await using stack = new AsyncDisposableStack();
  const delays: number[] = [];
  let awaited = { marker: Buffer.from('none yet'), sentAt: 0 };
  let bytes = 0;
  for (let index = 0; index < count; index++) {
    let had = awaited;
    const screen = await openScreen(monitor, (frame) => {
      bytes += frame.length;
      if (had === awaited || !frame.includes(awaited.marker)) return;
      had = awaited;
      delays.push(performance.now() - awaited.sentAt);
    });
    stack.use(screen);
  }
  stack.use(background(monitor, 100, message));
  await sleep(10_000);
  bytes = 0;
  const usage = await during(monitor, async () => {
    for (let round = 1; round <= 30; round++) {
      await sleep(500 + 37 * (round % 10));
      const marker = `ALERT${round}.`;
      awaited = { marker: Buffer.from(`蜂鸣试验${marker}`), sentAt: performance.now() };
      await monitor.request('/api/v1/messages', [{ text: String(awaited.marker) }]);
      while (delays.length < round * count) await sleep(20);
    }
  });
  return [spread(delays), `${Math.round(bytes / usage.seconds / count / 1000)} KB a second each`, cost(usage)];
}

const places = ['玄武湖', '鼓浪屿', '洞庭湖', '峨眉山', '黄果树', '武夷山', '九寨沟', '张家界', '月牙泉', '雁荡山'];
const things = ['游船', '栈道', '渡轮', '缆车', '大巴', '竹筏', '吊桥', '电梯', '驼队', '索道'];
const remarks = ['游客被困两个小时', '救援人员已经赶到', '现场排起了长队', '景区发布了通告', '有人拍下了视频'];

/** From sending thirty posts on a new story until a screen's ranking has it, while other messages flow. */
export async function bursts(monitor: Started, message: (index: number) => object): Promise<string> {
  let awaited = { place: 'none yet', shown: Promise.withResolvers<void>() };
  using _screen = await openScreen(monitor, (frame) => {
    const [, { ranking }] = JSON.parse(frame.toString('utf8', frame.indexOf('[')));
    if (JSON.stringify(ranking ?? null).includes(awaited.place)) awaited.shown.resolve();
  });
  await using _others = background(monitor, 20, message);
  const delays: number[] = [];
  for (const [turn, place] of places.entries()) {
    await sleep(2000 + 100 * turn);
    const posts = Array.from({ length: 30 }, (_, index) => ({
      author: `${place}${index}`,
      likes: 500,
      text: `${remarks[(index + turn) % 5]?.slice(index % 3)}，${place}${things[turn]}，${place}的${things[turn]}${index}`,
    }));
    awaited = { place, shown: Promise.withResolvers() };
    const began = performance.now();
    await monitor.request('/api/v1/messages', posts);
    await awaited.shown.promise;
    delays.push(performance.now() - began);
  }
  return spread(delays);
}
