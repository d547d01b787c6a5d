import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseTime } from '../../../streams/sources/times.ts';

const vantage = { zone: 'Asia/Shanghai', now: Date.parse('2027-01-05T12:00+08:00') };

const inShanghai = {
  'Fri Jan 15 08:36:13 +0800 2021': '2021-01-15T08:36:13',
  '2026-3-15 9:05': '2026-03-15T09:05',
  '2026年3月15日': '2026-03-15T00:00',
  '2026/3/15 下午9:05': '2026-03-15T21:05',
  '2026-03-15T01:05:00Z': '2026-03-15T09:05',
  '20260315090500': '2026-03-15T09:05',
  '1773536700': '2026-03-15T09:05',
  '1773536700000.0': '2026-03-15T09:05',
  '15/03/2026 09:05': '2026-03-15T09:05',
  '3/15/2026, 9:05:00 PM': '2026-03-15T21:05',
  '04.03.2026': '2026-03-04T00:00',
  '03/03/2026': '2026-03-03T00:00',
  '15 Mar 2026 09:05': '2026-03-15T09:05',
  刚刚: '2027-01-05T12:00',
  '44 秒前': '2027-01-05T11:59:16',
  半小时前: '2027-01-05T11:30',
  '昨天 12:30': '2027-01-04T12:30',
  '11月27日 23:58': '2026-11-27T23:58',
};

test("times are read in the source's zone, as sites and people write them", () => {
  for (const [written, meant] of Object.entries(inShanghai)) {
    assert.equal(parseTime(written, vantage), Date.parse(`${meant}+08:00`), written);
  }
});

test('a date that does not exist or could be two dates is not guessed', () => {
  for (const written of ['2026-02-30', '03/04/2026', '03-04-2026', '03-04-21', '不久']) {
    assert.equal(parseTime(written, vantage), null, written);
  }
  assert.equal(parseTime('03/04/2026', { ...vantage, dayFirst: true }), Date.parse('2026-04-03T00:00+08:00'));
});
