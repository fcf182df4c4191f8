// The tests import only this file. Keep these four exports, wherever you put the code.
export { myTheme } from './my-theme';
export { play } from './play';
export { replay } from './replay';
export { THEMES } from './themes';
