import { nullable, record, string, type ValueOf } from './avro.ts';

export const selectors = record('Selectors', 'Where a forum that no engine knows keeps each thing, in CSS.', {
  thread: [nullable(string), 'One thread on a list page. Null if the source is one thread.'],
  link: [nullable(string), 'Within a thread, its title as a link.'],
  replies: [nullable(string), 'Within a thread, its number of replies.'],
  latest: [nullable(string), 'Within a thread, the time of its latest reply.'],
  pinned: [nullable(string), 'What a pinned thread is or holds.'],
  nextThreads: [nullable(string), "The link to a list's next page."],
  floor: [string, "One post or reply on a thread's page."],
  post: [nullable(string), 'The opening post, if it is not simply the first floor.'],
  text: [string, 'Within a floor, its words.'],
  author: [nullable(string), 'Within a floor, who wrote it.'],
  time: [nullable(string), 'Within a floor, when.'],
  omit: [nullable(string), 'Within any words, what to leave out.'],
  nextFloors: [nullable(string), "The link to a thread's next page."],
  comment: [nullable(string), 'Within a floor, one comment.'],
  commentText: [nullable(string), 'Within a comment, its words.'],
  commentAuthor: [nullable(string), 'Within a comment, who wrote it.'],
  commentTime: [nullable(string), 'Within a comment, when.'],
});
export type Selectors = ValueOf<typeof selectors>;
