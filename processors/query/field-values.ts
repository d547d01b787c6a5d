import type { Message } from '../../topics/messages.ts';
import { namesFor } from '../categories/paths.ts';
import { simplify } from '../text/simplify.ts';
import type { Field } from './query.ts';

/** The values that find a message by this field, in the form that queries compare. */
export function fieldValues(message: Message, field: Field): string[] {
  switch (field) {
    case 'category':
      return message.category ? namesFor(simplify(message.category)) : [];
    case 'subject':
      return message.subjects.map(simplify);
    case 'corrected':
      return [message.corrected ? 'yes' : 'no'];
    default:
      return message[field] ? [simplify(message[field])] : [];
  }
}
