/** Words that jieba takes for nouns, verbs or names but that say nothing about a text's subject. */
export const stopWords = `
  是 有 说 要 会 能 来 去 到 让 看 想 做 用 没 请 好 使 无 为 具 予 及 其 较 均 可
  没有 不是 就是 还是 还有 只是 只有 可以 可能 应该 需要 能够 不能 不会 不要 不用 不到 不了 不错 不好 不如 是否 有没有 是不是
  觉得 感觉 知道 认为 以为 看到 看看 看着 看来 听说 据说 希望 喜欢 想要 想到 记得 发现 表示 显示 表明 指出 提出 介绍 据悉
  进行 具有 成为 作为 存在 出现 发生 开始 继续 得到 获得 包括 采用 利用 使用 运用 基于 给出 导致 引起 引发 属于 来自 起来 出来
  时候 东西 事情 地方 样子 情况 方面 部分 有点 有些 有人 很多 好多 好像 真是 真的 确实 其实 一直 一定 一样 一下 一起 大家
  相关 有关 主要 重要 不同 一般 完全 直接 基本 明显 显著 有效 本文 文章 结果 结论 目的 探讨 浅谈 浅析
  早安 午安 晚安 你好 加油 心情 开心 高兴 快乐 难过 伤心 郁闷 不爽 生气 害怕 恐惧 可怕 吓人 吓死 讨厌 恶心 无语 超级 有时候
  哈哈 哈哈哈 哈哈哈哈 呵呵 嘿嘿 啊啊啊 谢谢 感谢 请问 请教 楼主 楼上 回复 转发 微博 全文 展开 收起 网页 链接 视频 图片 评论
  周知 详情 原文 原标题 标题 记者 报道 消息 来源 网友 用户 超话 分享 引述 铭言 作者 编辑
  a an and are as at be but by for from has have he i if in is it its me my no not of on or re fw rt so that the they this
  to was we were what will with you your http https www com cn html jpg png gif via repost xd ps sent
`
  .trim()
  .split(/\s+/);
