import { createRoot } from 'react-dom/client';
import { SearchPage } from './pages/search-page.tsx';
import { SignInPage } from './pages/sign-in-page.tsx';
import { WallPage } from './pages/wall-page.tsx';
import { locale } from './words/words.ts';
import './styles/base.css';
import './styles/header.css';
import './styles/message.css';
import './styles/wall.css';
import './styles/hotspots.css';
import './styles/alerts.css';
import './styles/links.css';
import './styles/console.css';

const pages: Record<string, typeof WallPage> = { '/search': SearchPage, '/sign-in': SignInPage };
const Page = pages[location.pathname] ?? WallPage;

document.documentElement.lang = locale;
createRoot(document.getElementById('root') as HTMLElement).render(<Page />);
