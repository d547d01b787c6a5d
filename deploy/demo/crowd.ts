import { alarms, chatter, chatterTitle, handleEnds, handleStarts, notice, spam } from './background.ts';
import type { Board, Thread, Words } from './board.ts';
import { Dice } from './dice.ts';
import { type Story, stories } from './stories.ts';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
/** How long one story leads before the next takes over. */
const TURN = 60 * SECOND;
const FIRST_ALARM = 10 * SECOND;
const ALARM_EVERY = 30 * SECOND;
/** How many messages each story has when the forum opens. The others break later. */
const BACKLOG = [28, 24, 21, 18, 16, 14, 12];
const FULL_THREAD = 24;
const REMEMBERED_TEXTS = 2000;

const leadIns = ['', '', '', '同感，', '确实，', '补充一下，', '不过，', '说实话，', '对了，'];

/** The made-up people who write on the demo forum. */
export class Crowd {
  readonly #board: Board;
  readonly #dice: Dice;
  readonly #opensAt: number;
  /** The threads that people still answer, for each story and for idle chatter. */
  readonly #open = new Map<Story | 'chatter', Thread[]>();
  readonly #said = new Set<string>();
  #alarmsRaised = 0;

  /** Fills the board with the hours before `opensAt`. */
  constructor(board: Board, seed: number, opensAt: number) {
    this.#board = board;
    this.#dice = new Dice(seed);
    this.#opensAt = opensAt;
    board.post(notice, opensAt - 30 * 24 * 60 * MINUTE, true);
    const repeat = (count: number, act: (time: number) => void) =>
      // Squaring puts most of the talk in the last hour, so that it is still hot.
      Array.from({ length: count }, () => ({ act, time: opensAt - Math.ceil(this.#dice.roll() ** 2 * 180 * MINUTE) }));
    const past = [
      ...stories.flatMap((story, rank) => repeat(BACKLOG[rank] ?? 0, (time) => this.#discuss(story, time))),
      ...repeat(12, (time) => this.#chat(time)),
      ...repeat(4, (time) => this.#advertise(time)),
    ];
    for (const { act, time } of past.sort((a, b) => a.time - b.time)) act(time);
  }

  /** Writes one message, and returns how long to wait before the next. */
  speak(time: number): number {
    const elapsed = time - this.#opensAt;
    const roll = this.#dice.roll();
    if (elapsed >= FIRST_ALARM + this.#alarmsRaised * ALARM_EVERY) this.#raiseAlarm(elapsed, time);
    else if (roll < 0.05) this.#advertise(time);
    else if (roll < 0.13) this.#chat(time);
    else this.#discuss(roll < 0.23 ? this.#dice.pick(stories) : this.#storyInTheAir(elapsed), time);
    return this.#dice.between(SECOND, 2 * SECOND);
  }

  /** Each story swells into its turn and fades into the next. The last in the list, which nobody has heard, is first. */
  #storyInTheAir(elapsed: number): Story {
    const blur = (this.#dice.roll() - this.#dice.roll()) * 0.6;
    const turn = Math.max(0, Math.floor(elapsed / TURN + blur));
    return stories.at(-1 - (turn % stories.length)) as Story;
  }

  #discuss(story: Story, time: number): void {
    const dice = this.#dice;
    const open = this.#openThreads(story);
    const remark = () => dice.pick(story.reports) + dice.pick(story.opinions);
    if (open.length === 0 || (open.length < 3 && dice.roll() < 0.1)) {
      const unused = story.posts.filter(([, text]) => !open.some(({ opening }) => opening.text.startsWith(text)));
      const [title, text] = dice.pick(unused);
      open.push(this.#post(title, () => text + dice.pick(story.opinions), time));
      return;
    }
    const thread = dice.pick(open);
    const brief = () => dice.pick(leadIns) + dice.pick(dice.pick([story.reports, story.opinions]));
    if (thread.replies.length > 0 && dice.roll() < 0.22) {
      // Comments gather under the first replies, as they do on real forums.
      this.#board.comment(dice.pick(thread.replies.slice(0, 3)).id, this.#words(brief), time);
    } else {
      const reply = this.#words(() => (dice.roll() < 0.7 ? remark() : brief()));
      this.#board.reply(thread.id, reply, time);
    }
    thread.views += dice.between(5, 40);
  }

  #chat(time: number): void {
    const open = this.#openThreads('chatter');
    const line = () => this.#dice.pick(chatter);
    if (open[0]) this.#board.reply(open[0].id, this.#words(line), time);
    else open.push(this.#post(chatterTitle, line, time));
  }

  #advertise(time: number): void {
    const [title, text] = this.#dice.pick(spam);
    this.#post(title, () => text, time);
  }

  #raiseAlarm(elapsed: number, time: number): void {
    const round = Math.floor((elapsed - FIRST_ALARM) / ALARM_EVERY);
    // Counted from the clock, so a machine that wakes from sleep raises one alarm, not all that it missed.
    this.#alarmsRaised = round + 1;
    const [title, text] = this.#dice.pick(alarms[round % alarms.length]?.posts ?? []);
    this.#post(title, () => text, time);
  }

  #openThreads(subject: Story | 'chatter'): Thread[] {
    const open = (this.#open.get(subject) ?? []).filter(
      ({ id, replies }) => replies.length < FULL_THREAD && this.#board.thread(id),
    );
    this.#open.set(subject, open);
    return open;
  }

  #post(title: string, line: () => string, time: number): Thread {
    return this.#board.post({ title: this.#dice.fill(title), ...this.#words(line) }, time);
  }

  /** Tries a few times for something that nobody has said lately. */
  #words(line: () => string): Words {
    let text = this.#dice.fill(line());
    for (let tries = 0; tries < 10 && this.#said.has(text); tries++) text = this.#dice.fill(line());
    this.#said.add(text);
    if (this.#said.size > REMEMBERED_TEXTS) this.#said.delete(this.#said.values().next().value as string);
    return { text, author: this.#dice.pick(handleStarts) + this.#dice.pick(handleEnds) };
  }
}
