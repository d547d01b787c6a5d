import { z } from 'zod';
import { holdsModel } from '../../processors/classifier/model.ts';
import { control, monitorOfAll, type Setting, snapshotOf } from '../../topics/control.ts';
import { channelFields } from '../delivery/channels/channels.ts';
import { addressOf } from '../stores/search/opensearch/address.ts';
import { ruleEntry, subscriptionFields } from './alert-settings.ts';
import { archiveSettings } from './archive-settings.ts';
import { categorySettings } from './category-settings.ts';
import { listOf, serverUrl, text, wholeNumber } from './fields.ts';
import { kafkaSettings } from './kafka-settings.ts';
import { linkSettings } from './link-settings.ts';
import { followHeat, monitorSettings } from './monitor-settings.ts';
import { trustedProxies } from './proxy-settings.ts';
import { referenceChecker } from './references.ts';
import { retentionSettings } from './retention-settings.ts';
import { sourceSettings, timeZone, toSource } from './source-settings.ts';
import { heartbeatSetting } from './trigger-settings.ts';
import { toDictionary, wordSettings } from './word-settings.ts';

/** Those that an environment variable can give as well. */
export const plainSettings = {
  host: text.default('127.0.0.1'),
  port: wholeNumber(0, 65_535).default(8700),
  statusPort: wholeNumber(0, 65_535).optional(),
  publicUrl: z.url({ protocol: /^https?$/, error: 'must be a URL such as https://tingfeng.example.org' }).optional(),
  trustedProxies,
  data: text.default('tingfeng-data'),
  zone: timeZone.default('Asia/Shanghai'),
  model: text.refine(holdsModel, 'must be a folder that tingfeng train wrote').optional(),
  ...kafkaSettings,
  tables: serverUrl(/^mysql:\/\/./, 'mysql://user:password@127.0.0.1:3306/tingfeng'),
  documents: serverUrl(/^mongodb(\+srv)?:\/\/./, 'mongodb://127.0.0.1:27017/tingfeng'),
  search: z
    .string()
    .refine(addressOf, 'must be a URL such as https://user:password@127.0.0.1:9200/tingfeng')
    .optional(),
  chromium: text.optional(),
  lagSeconds: wholeNumber(30, 86_400).default(120),
  heartbeat: heartbeatSetting,
  requestsPerMinute: wholeNumber(10, 100_000_000).default(12_000),
  sockets: wholeNumber(1, 1_000_000).default(5000),
};

export const settingsSchema = z
  .strictObject({
    ...plainSettings,
    archive: archiveSettings,
    links: linkSettings,
    retention: retentionSettings,
    ...wordSettings,
    sources: listOf(sourceSettings),
    rules: listOf(ruleEntry),
    channels: listOf(channelFields),
    subscriptions: listOf(subscriptionFields),
    monitors: listOf(monitorSettings),
    followHeat,
    categories: categorySettings,
  })
  .transform((given, context) => {
    const {
      sources,
      rules,
      channels,
      subscriptions,
      monitors,
      categories,
      dictionary,
      stopWords,
      followHeat = null,
      ...plain
    } = given;
    /** For each entry of each list, the settings that it stands for. */
    const lists: Record<string, Setting[][]> = {
      dictionary: [toDictionary(dictionary, stopWords)],
      sources: sources.map((source) => [toSource(source, plain.zone)]),
      rules: rules.map((entry) => entry.map((rule) => ({ kind: 'rule', ...rule, owner: null }))),
      channels: channels.map((channel) => [{ kind: 'channel', ...channel, owner: null, trusted: true }]),
      subscriptions: subscriptions.map(({ zone, ...rest }) => [
        { kind: 'subscription', ...rest, zone: zone ?? plain.zone, owner: null },
      ]),
      monitors: monitors.map((it) => [
        { kind: 'monitor', ...it, query: it.query ?? null, followHeat: it.followHeat ?? followHeat },
      ]),
      categories: [categories ? [categories] : []],
      followHeat: [followHeat === null ? [] : [{ ...monitorOfAll, followHeat }]],
    };
    const all = Object.values(lists).flat(2);
    const faultIn = referenceChecker(snapshotOf(all));
    const keys = new Set<string>();
    for (const [list, entries] of Object.entries(lists))
      for (const [index, settings] of entries.entries())
        for (const setting of settings) {
          const isRepeated = keys.has(control.key(setting));
          const message = isRepeated
            ? `"${setting.name}" names an earlier entry too: give this one another name`
            : faultIn(setting);
          if (message) context.addIssue({ code: 'custom', path: [list, index], message });
          keys.add(control.key(setting));
        }
    return { ...plain, control: all };
  });

export type Settings = z.output<typeof settingsSchema> & {
  /** The file that they came from, if any. */
  readonly file?: string;
  /** The word lists that its rules name. */
  readonly ruleFiles?: readonly string[];
  /** The data folder is thrown away afterwards. */
  readonly scratch?: boolean;
  /** The names of topics that nobody will read in this run. */
  readonly unread?: readonly string[];
  /** They are a running monitor's, and not those of a command such as `crawl`, which keeps no archive. */
  readonly monitoring?: true;
};
