import './kit/base.css';
import { render } from 'preact';
import { App } from './console/app.tsx';

render(<App />, document.body);
