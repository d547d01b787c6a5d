import { alerts, liveAlerts } from './alerts.ts';
import { captures } from './captures.ts';
import { control } from './control.ts';
import { crawlRequests } from './crawl-requests.ts';
import { deadLetters } from './dead-letters.ts';
import { delays } from './delays.ts';
import { deletions } from './deletions.ts';
import { deliveries } from './deliveries.ts';
import { desk } from './desk.ts';
import { digests } from './digests.ts';
import { health } from './health.ts';
import { hotspots, memberships, rankings } from './hotspots.ts';
import { imports } from './imports.ts';
import { inbound } from './inbound.ts';
import { hotLinks, links } from './links.ts';
import { messages, rejected } from './messages.ts';
import { inbox } from './notices.ts';
import { observations } from './observations.ts';
import { pulses } from './pulses.ts';
import { readings } from './readings.ts';
import { removals } from './removals.ts';
import { settledLetters } from './settled-letters.ts';
import { signals } from './signals.ts';
import type { TopicInfo } from './topic.ts';
import { turns } from './turns.ts';
import { samples } from './vocabulary.ts';

export const catalogue: readonly TopicInfo[] = [
  inbound,
  imports,
  observations,
  crawlRequests,
  turns,
  pulses,
  messages,
  rejected,
  removals,
  deletions,
  alerts,
  liveAlerts,
  desk,
  inbox,
  deliveries,
  signals,
  readings,
  delays,
  digests,
  samples,
  hotspots,
  rankings,
  memberships,
  links,
  hotLinks,
  health,
  captures,
  control,
  deadLetters,
  settledLetters,
];
