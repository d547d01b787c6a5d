import type { Sentiment, Verdict } from '../../topics/message-fields.ts';

/** A text with what is known about it. A head learns nothing from an example that lacks its label. */
export interface Example {
  text: string;
  verdict?: Verdict;
  sentiment?: Sentiment;
}
