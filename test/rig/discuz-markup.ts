// Pages with the structure that Discuz! X3 serves. Every name and sentence in them is made up.

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function when(time, smallestUnit) {
  const wall = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO('Asia/Shanghai');
  return `<span title="${wall.year}-${wall.month}-${wall.day} ${wall.toPlainTime().toString({ smallestUnit })}">3&nbsp;天前</span>`;
}

export function frame(body, charset = 'utf-8') {
  return `<!DOCTYPE html><html><head><meta http-equiv="Content-Type" content="text/html; charset=${charset}" />
<meta name="generator" content="Discuz! X3.4" /></head><body>
<div id="pt"><a href="forum.php">论坛</a> <a href="forum.php?mod=forumdisplay&amp;fid=2">校园生活</a></div>${body}</body></html>`;
}

export const notice = (text) => frame(`<div id="messagetext" class="alert_error"><p>${text}</p></div>`);

/** Like Discuz!, it answers a page number past the end with the last page. */
export function paged(items, size, asked, linkTo) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(Math.max(asked, 1), pages);
  const next = page < pages ? `<a href="${escaped(linkTo(page + 1))}" class="nxt">下一页</a>` : '';
  return {
    items: items.slice((page - 1) * size, page * size),
    pager: `<div class="pg"><strong>${page}</strong>${next}</div>`,
  };
}

export function listRow({ id, title, pinned, floors }, href) {
  const [first, last] = [floors[0], floors.at(-1)];
  return `<tbody id="${pinned ? 'stick' : 'normal'}thread_${id}"><tr><td class="icn"></td>
<th class="new"><em>[<a href="forum.php?mod=forumdisplay&fid=2&filter=typeid">杂谈</a>]</em> <a href="${escaped(href)}" class="s xst">${escaped(title)}</a></th>
<td class="by"><cite><a href="home.php?mod=space&amp;uid=3">${first.author}</a></cite><em><span>${when(first.time, 'minute')}</span></em></td>
<td class="num"><a href="${escaped(href)}" class="xi2">${floors.length - 1}</a><em>7</em></td>
<td class="by"><cite><a>${last.author}</a></cite><em><a href="forum.php?mod=redirect&tid=${id}&goto=lastpost">${when(last.time, 'minute')}</a></em></td></tr></tbody>`;
}

export function listBody(rows, pager) {
  const none = '<tbody class="bw0_all"><tr><th><p class="emp">本版块或指定的范围内尚无主题</p></th></tr></tbody>';
  return `<div id="threadlist"><table id="threadlisttableid">${rows.join('') || none}</table></div>${pager}`;
}

export function commentRows(comments) {
  const rows = comments.map(
    ({
      author,
      text,
      time,
    }) => `<div class="pstl xs1 cl"><div class="psta vm"><a href="home.php?mod=space&amp;uid=5"><img src="a.svg"></a>
<a href="home.php?mod=space&amp;uid=5" class="xi2 xw1">${author}</a></div>
<div class="psti">${escaped(text)}&nbsp;<span class="xg1">发表于 ${when(time, 'minute')}</span></div></div>`,
  );
  return rows.join('');
}

export function floorBox(thread, { number, author, text, time, comments, banned }) {
  const isPost = number === thread.floors[0].number;
  const link = isPost
    ? `forum.php?mod=viewthread&tid=${thread.id}`
    : `forum.php?mod=redirect&goto=findpost&ptid=${thread.id}&pid=${number}`;
  const more = `<div class="pgs"><div class="pg"><a href="javascript:;" class="nxt" onclick="ajaxget('forum.php?mod=misc&action=commentmore&tid=${thread.id}&pid=${number}&page=2', 'comment_${number}')">下一页</a></div></div>`;
  const body = banned
    ? '<div class="locked">提示: <em>该帖被管理员或版主屏蔽</em></div>'
    : `<table><tr><td class="t_f" id="postmessage_${number}">\n${escaped(text)}</td></tr></table>`;
  return `<div id="post_${number}"><table id="pid${number}"><tr>
<td class="pls"><div class="pi"><div class="authi"><a href="home.php?mod=space&amp;uid=2" class="xw1">${author}</a></div></div></td>
<td class="plc"><div class="pi"><strong><a href="${link}" id="postnum${number}">楼层</a></strong>
<div class="authi"><em id="authorposton${number}">发表于 ${when(time, 'second')}</em></div></div>
<div class="pcb">${body}<div id="comment_${number}" class="cm">${commentRows(comments.slice(0, 5))}${comments.length > 5 ? more : ''}</div>
<div id="post_rate_div_${number}"></div></div></td></tr></table></div>`;
}

export function threadBody({ title, floors }, boxes, pager) {
  return `<div id="postlist"><table><tr><td><div class="hm ptn"><span class="xg1">查看:</span> <span class="xi1">7</span>
<span class="xg1">回复:</span> <span class="xi1">${floors.length - 1}</span></div></td>
<td><span id="thread_subject">${escaped(title)}</span></td></tr></table>${boxes.join('')}</div>${pager}`;
}
