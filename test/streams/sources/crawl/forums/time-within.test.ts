import assert from 'node:assert/strict';
import { test } from 'node:test';
import { timeWithin } from '../../../../../streams/sources/crawl/engines/forums/time-within.ts';

const vantage = { zone: 'Asia/Shanghai', now: Date.parse('2026-03-15T09:00+08:00') };

test('times as forum software writes them', () => {
  const bylines = {
    'by ann » Sun Jul 28, 2013 1:34 pm': '2013-07-28T13:34',
    'January 1st, 2020, 12:05 am': '2020-01-01T00:05',
    '05 Aug 2011 01:31': '2011-08-05T01:31',
    '周日 1月 15, 2023 3:04 pm': '2023-01-15T15:04',
    '星期三 十一月 01, 2023 3:04 下午': '2023-11-01T15:04',
    '2023年 1月 15日 星期日 15:04': '2023-01-15T15:04',
    '3楼 发表于 2023-1-15 15:04:09 只看该作者': '2023-01-15T15:04:09',
    'Yesterday, 11:50 pm': '2026-03-14T23:50',
    '今天, 08:10': '2026-03-15T08:10',
    '5 minutes ago': '2026-03-15T08:55',
    'an hour ago': '2026-03-15T08:00',
    '最后回复 12-31 23:10': '2025-12-31T23:10',
    '2023-01-15T07:04:00+00:00': '2023-01-15T15:04',
  };
  for (const [byline, time] of Object.entries(bylines)) {
    assert.equal(timeWithin(byline, vantage), Date.parse(`${time}+08:00`), byline);
  }
});

test('a time that cannot be told is unknown', () => {
  for (const byline of ['', '3楼', 'Mar 12 Déc 2017 13:00', '03/04/2026 10:00']) {
    assert.equal(timeWithin(byline, vantage), null, byline);
  }
});
