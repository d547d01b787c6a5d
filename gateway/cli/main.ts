#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { roles } from '../../streams/stores/accounts/contract.ts';
import { reportingMistakes } from './terminal.ts';
import { addCheckCommands } from './usage/checks.ts';
import { addDataCommands } from './usage/data.ts';
import { addKafkaCommands } from './usage/kafka.ts';
import { onMonitor } from './usage/on-monitor.ts';

const { version, description } = JSON.parse(
  readFileSync(new URL(import.meta.resolve('#package/package.json')), 'utf8'),
);
const program = new Command('tingfeng').description(description).version(version).showHelpAfterError('See --help.');

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const role = (): Option => new Option('--role <role>', `what it may do: ${roles.join(', ')} or a role of your own`);

function readingFiles(command: Command): Command {
  return command
    .option('--source <name>', 'the source of rows that name none')
    .option('--zone <zone>', 'the time zone of times that name none (default: Asia/Shanghai)')
    .option('--column <field=column>', 'which column holds a field, such as text=正文 (repeatable)', collect);
}

function onSource(usage: string, summary: string): Command {
  return program
    .command(usage)
    .description(summary)
    .option(
      '--config <file>',
      "YAML settings with the source's other options (default: tingfeng.yaml, if there is one)",
    )
    .option('--depth <n>', 'how many further list pages or levels of links to follow; 0 reads that page alone')
    .option('--pages <n>', 'how many pages of a whole site to read (default: 200)')
    .option('--order <order>', 'whether a whole site is read breadth or depth first (default: breadth)')
    .option('--since <date>', 'how far back to collect')
    .option('--engine <name>', 'what kind of site it is, if that is not to be told from the page')
    .option('--zone <zone>', "the time zone of the site's dates (default: Asia/Shanghai)")
    .option('--full-text', "read a feed's entries from their own pages")
    .option('--render', "run the pages' JavaScript in Chromium");
}

// Each command loads its code when it runs, so that none waits for the others'.
onMonitor(program, 'start', 'run the monitor')
  .option('--port <n>', 'the port to listen on (default: 8700)')
  .option('--roles <list>', 'only these of crawl,intake,hotspots,delivery,sinks,gateway')
  .action(async (options) => (await import('./start.ts')).start(options));

readingFiles(program.command('analyze <file...>').description('analyse files on their own event time, with no server'))
  .requiredOption('--out <dir>', 'where to write the results')
  .option('--model <dir>', 'a folder that train wrote (default: the shipped model)')
  .option('--config <file>', 'YAML settings, of which only those that bear on analysis are used')
  .option('--rule <expr>', 'a query whose matches go to alerts.jsonl (repeatable)', collect)
  .addOption(new Option('--language <code>', 'the language of report.html').choices(['zh', 'en']).default('zh'))
  .action(async (files, options) => (await import('./analyze.ts')).analyze(files, options));

readingFiles(onMonitor(program, 'import <file...>', 'feed files to a monitor')).action(async (files, options) =>
  (await import('./import.ts')).importFiles(files, options),
);

readingFiles(
  onMonitor(program, 'replay <file...>', "fill a new monitor's log and stores from files, on their event time"),
).action(async (files, options) => (await import('./replay.ts')).replayFiles(files, options));

onMonitor(program, 'reindex', 'give the search index every stored message').action(async (options) =>
  (await import('./reindex.ts')).reindex(options),
);

onMonitor(program, 'vacuum', "rebuild a stopped monitor's SQLite files, with no trace of what was deleted").action(
  async (options) => (await import('./vacuum.ts')).vacuum(options),
);

onSource('crawl <url>', 'collect a URL, and print new or changed messages as JSON Lines')
  .option('--once', 'stop once it is collected')
  .option('--data <dir>', 'remember what was collected here, so that the next run prints only changes')
  .action(async (url, options) => (await import('./crawl.ts')).crawl(url, options));

onSource('preview <url>', 'show a sample of what a URL would yield as a source').action(async (url, options) =>
  (await import('./preview.ts')).preview(url, options),
);

function readingLabels(usage: string, summary: string): Command {
  return program
    .command(usage)
    .description(summary)
    .option('--text <column>', 'which column holds the text')
    .option('--label <column>', 'which column holds the label');
}

readingLabels('train <file...>', 'teach the filter and sentiment model from labelled texts')
  .requiredOption('--out <dir>', 'where to write the model')
  .option('--from-scratch', 'train a new Bi-LSTM on these texts alone, in place of adapting the shipped model')
  .action(async (files, options) => (await import('./train.ts')).train(files, options));

readingLabels('eval <file...>', 'measure a model on labelled texts')
  .option('--model <dir>', 'a folder that train wrote (default: the shipped model)')
  .action(async (files, options) => (await import('./eval.ts')).evaluate(files, options));

const accounts = (): Promise<typeof import('./accounts.ts')> => import('./accounts.ts');

const token = program.command('token').description('manage API tokens');
onMonitor(token, 'create', 'print a new API token')
  .addOption(role().makeOptionMandatory())
  .option('--name <name>', 'what it is for')
  .action(async (options) => (await accounts()).createToken(options));
onMonitor(token, 'list', 'list the tokens, without their secrets').action(async (options) =>
  (await accounts()).listTokens(options),
);
onMonitor(token, 'revoke <id>', 'end a token').action(async (id, options) =>
  (await accounts()).revokeToken(id, options),
);

const user = program.command('user').description('let people sign in');
onMonitor(user, 'add <name>', 'make an account, or reset its password, and print the new password')
  .addOption(role().makeOptionMandatory())
  .option('--password-stdin', 'read the password from standard input')
  .action(async (name, options) => (await accounts()).addUser(name, options));
onMonitor(user, 'link', 'print a link that signs in once')
  .addOption(role().default('admin'))
  .option('--port <n>', "the monitor's port (default: 8700)")
  .action(async (options) => (await accounts()).printLink(options));

addCheckCommands(program);
addKafkaCommands(program);
addDataCommands(program);

await reportingMistakes(() => program.parseAsync());
