import { chinese } from './chinese.ts';
import { english } from './english.ts';

const preferred = navigator.languages.find((language) => /^(zh|en)\b/.test(language));

export const locale = preferred?.startsWith('zh') ? 'zh-CN' : 'en';
export const words = locale === 'en' ? english : chinese;
