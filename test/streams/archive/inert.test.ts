import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { inertHtml } from '../../../streams/archive/inert.ts';
import { aPage, testArchive } from '../../rig/archive.ts';

test('whatever the markup, only plain tags with harmless attributes come out', () => {
  const tag = fc.constantFrom(
    ...'a td img svg math script style noscript textarea base meta form p plaintext'.split(' '),
  );
  const attribute = fc.constantFrom(...'href src alt colspan style class onload title'.split(' '));
  const value = fc.constantFrom('"><script>', '&quot;&gt;<i onload=1>', 'javascript:1', '//x.example/"<', '2', '');
  const piece = fc.oneof(
    fc.tuple(tag, attribute, value).map(([name, key, given]) => `<${name} ${key}='${given}'>`),
    tag.map((name) => `</${name}>`),
    fc.constantFrom('<', '<!--', '-->', '<![CDATA[', '&lt;script&gt;', '字'),
  );
  const harmless = /<\/?(a|td|small|p)( (title|class|colspan|rowspan)="[^"<>]*")*>/g;
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      assert.doesNotMatch(inertHtml(aPage(pieces.join('')), () => undefined).replace(harmless, ''), /[<>]/);
    }),
    { seed: 9, numRuns: 1000 },
  );
});

test('a page is read in its own charset, and JSON and feeds are shown as text', async (t) => {
  const rig = await testArchive(t);
  const shown = async (body, type) =>
    rig.shown(await rig.offer('', { page: aPage(body, { headers: { 'content-type': type } }) }));
  const gbk = Buffer.from('ccfdb7e7', 'hex');
  assert.equal(await shown(Buffer.concat([Buffer.from('<meta charset=gbk>'), gbk]), 'text/html'), '听风');
  assert.equal(await shown(gbk, 'text/html; charset=GB2312'), '听风');
  assert.equal(await shown('["\\u542c<b>"]', 'text/html'), '<pre>[&#34;听&#60;b&#62;&#34;]</pre>');
  assert.equal(await shown('<rss>听</rss>', 'text/xml'), '<pre>&#60;rss&#62;听&#60;/rss&#62;</pre>');
});
