import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import kafkajs from 'kafkajs';
import { parseAddress } from '../../../../streams/log/kafka/address.ts';
import { checkTopics } from '../../../../streams/log/kafka/check.ts';
import { newClient } from '../../../../streams/log/kafka/client.ts';
import { openKafkaLog } from '../../../../streams/log/kafka/kafka-log.ts';
import { applySettings } from '../../../../streams/log/kafka/upkeep/mend.ts';
import { control } from '../../../../topics/control.ts';
import { newAuthority } from '../../../rig/certificates.ts';
import { tingfeng } from '../../../rig/command.ts';
import { newFolder } from '../../../rig/folder.ts';
import { skip } from '../../../rig/kafka.ts';
import { readAll, record, stateFileIn } from '../../../rig/logs.ts';
import { eventually, startMonitor } from '../../../rig/monitor.ts';
import { PASSWORD, startSecuredKafka } from '../../../rig/secured-kafka.ts';

describe('a secured broker', { skip }, () => {
  const prefix = 'tingfeng.';
  let broker, admin, ca;
  const signedIn = (user: string, query = '', password = PASSWORD) =>
    `kafkas://${user}:${encodeURIComponent(password)}@127.0.0.1:${broker.saslPort}?ca=${ca}${query}`;
  const certified = ({ cert, key }) => `kafkas://127.0.0.1:${broker.mutualPort}?ca=${ca}&cert=${cert}&key=${key}`;
  const open = (url: string, options = {}) =>
    openKafkaLog({ url, prefix, partitions: 1, stateFile: stateFileIn(newFolder()), ...options });

  function allow(user: string, rights: string[], resourceName = prefix) {
    const acl = rights.map((right) => ({
      resourceType: kafkajs.AclResourceTypes[right.split(' ')[0]],
      operation: kafkajs.AclOperationTypes[right.split(' ')[1]],
      resourceName,
      resourcePatternType: kafkajs.ResourcePatternTypes.PREFIXED,
      principal: `User:${user}`,
      host: '*',
      permissionType: kafkajs.AclPermissionTypes.ALLOW,
    }));
    return admin.createAcls({ acl });
  }

  before(async () => {
    broker = await startSecuredKafka();
    ({ ca } = broker.authority);
    admin = newClient(parseAddress(broker.url)).admin({ retry: { retries: 50 } });
    await eventually(() => admin.connect());
    await admin.describeCluster();
    // Those of docs/servers.md.
    const least = ['TOPIC READ', 'TOPIC WRITE', 'GROUP READ', 'TRANSACTIONAL_ID WRITE'];
    await allow('monitor', least);
    await allow('monitor', least, 'missing.');
    await allow('reader', ['TOPIC READ', 'GROUP READ']);
    await allow('keeper', [...least, 'TOPIC CREATE', 'TOPIC ALTER_CONFIGS']);
    const env = { TINGFENG_LOG: certified(broker.authority.issue('keeper')), TINGFENG_PARTITIONS: '1' };
    const { status, stderr } = await tingfeng(['topics', 'create'], { env });
    assert.equal(status, 0, stderr);
  });
  after(() => admin?.disconnect());

  test('each mechanism and a client certificate can write and read', async () => {
    const mechanisms = ['plain', 'scram-sha-256', 'scram-sha-512'].map((it) => signedIn('monitor', `&mechanism=${it}`));
    for (const [index, url] of [...mechanisms, certified(broker.authority.issue('monitor'))].entries()) {
      const log = await open(url);
      await log.append([record(control, `${index}`, null)]);
      assert.equal((await readAll(log, control)).length, index + 1);
      await log.close();
    }
  });

  test('a monitor runs with the least ACLs, and no right to create topics', async () => {
    await using monitor = await startMonitor({ log: signedIn('monitor'), archive: 'off' });
    assert.equal((await monitor.push([{ text: '食堂涨价了' }])).status, 202);
    await eventually(async () => assert.equal((await monitor.search('食堂')).total, 1));
    const { stdout, stderr } = await monitor.stop();
    assert.doesNotMatch(stdout + stderr, /authoriz|w%3Ard|w:rd/i);
  });

  test('each refusal says what to do, and shows no password', async () => {
    const { saslPort, mutualPort, url: openUrl } = broker;
    const refusals: [string, RegExp, object?][] = [
      [signedIn('monitor', '', 'wrong-secret'), /user, password and mechanism/],
      [signedIn('monitor', '&mechanism=plain', 'wrong-secret'), /user, password and mechanism/],
      [signedIn('monitor').replace(/\?.*/, ''), /not trusted. Name its CA/],
      [signedIn('monitor').replace(ca, newAuthority().ca), /not trusted. Name its CA/],
      [signedIn('monitor').replace('127.0.0.1', 'localhost'), /name that is in its certificate/],
      [signedIn('monitor').replace(ca, `${ca}.gone`), /TLS files.*no such file/],
      [`kafkas://127.0.0.1:${saslPort}?ca=${ca}`, /a user and password/],
      [`kafka://127.0.0.1:${saslPort}`, /TLS \(kafkas/],
      [openUrl.replace('kafka:', 'kafkas:'), /no TLS, start the URL with kafka:/],
      [openUrl.replace('//', '//monitor:wrong-secret@'), /takes no password/],
      [`kafkas://127.0.0.1:${mutualPort}?ca=${ca}`, /client certificate/],
      [certified(newAuthority().issue('monitor')), /client certificate/],
      [signedIn('stranger', '&mechanism=plain'), /Read on topics; Write on topics; Read on groups; Write on trans/],
      [certified(broker.authority.issue('reader')), /this user: Write on topics; Write on transactional ids\./],
      [signedIn('monitor'), /lacks the topic missing.inbound .* "tingfeng topics create"/, { prefix: 'missing.' }],
    ];
    for (const [url, expected, options] of refusals) {
      const error = await open(url, options).then(
        (log) => log.close(),
        (error) => error,
      );
      assert.equal(error?.name, 'Mistake', `${expected}: ${error}`);
      assert.match(error.message, expected);
      assert.doesNotMatch(error.message, /wrong-secret|w%3Ard|w:rd/);
    }
  });

  test('the check says what it may not see, and warns of offsets that are soon forgotten', async () => {
    const problemsOf = async (log) => (await checkTopics({ log, prefix })).map((it) => `${it.level} ${it.problem}`);
    assert.match(String(await problemsOf(signedIn('monitor'))), /^warning This user lacks DescribeConfigs[^,]*,[^,]*$/);
    assert.deepEqual(await problemsOf(certified(broker.authority.issue('keeper'))), []);
    assert.match(String(await problemsOf(broker.url)), /^warning offsets.retention.minutes is 60/);
    await assert.rejects(applySettings({ log: signedIn('monitor'), prefix }, {}), /AlterConfigs/);
  });
});
