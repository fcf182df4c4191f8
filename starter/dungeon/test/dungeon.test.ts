import { describe, expect, test } from 'vitest';
import { myTheme, play } from '../src/index';
import { naming, played, replayed, THEME_LINES, typing, watch } from './helpers';

const hint = (text: string) => ({ meta: { hint: text } });

describe('reading a dungeon', { tags: ['reading'] }, () => {
  test('the last line of a dungeon is a thing, not moves', () => {
    expect(played('3\nG 2 2\nP 1 0', 'N').rooms).toContain('pit');
  });

  test('Windows line ends, blank lines and small letters are fine', () => {
    expect(played('3\r\n\r\nw 0 1\r\ng 2 2\r\n', 'E').rooms).toContain('monster');
  });
});

describe('a malformed file', { tags: ['errors'] }, () => {
  test('a size that is not a number is reported on line 1', () => {
    expect(() => played('four\nG 1 1\nP 2 2', '')).toThrow(naming(1));
  });

  test('the letter X is reported on its line', () => {
    expect(() => played('4\nG 1 1\nX 2 2\nP 3 3', '')).toThrow(naming(3));
  });
});

describe('describing rooms', { tags: ['rooms'] }, () => {
  test('the welcome and the start room come before the first move', () => {
    expect(played('3\nP 1 0\nG 2 2', '').said.slice(0, 2)).toEqual(['welcome', 'nearPit']);
  });

  test('each room that is entered is described once', () => {
    expect(played('4\nW 3 0\nG 3 3', 'NN').rooms).toEqual(['allClear', 'allClear', 'nearMonster']);
  });
});

describe('moves', { tags: ['moves'] }, () => {
  test('a move may be a small letter with spaces round it', () => {
    expect(played('3\nP 1 0\nG 2 2', [' n ']).rooms).toContain('pit');
  });

  test(
    'a wall at the start does not end the game',
    hint('The player has not left, so has not returned.'),
    () => {
      const { said } = played('3\nP 1 0\nG 2 2', 'SN');
      expect(said).toContain('wall');
      expect(said).toContain('pit');
    },
  );
});

describe('the end of the game', { tags: ['ending'] }, () => {
  test('no more moves are asked for after a death', () => {
    expect(played('3\nP 1 0\nG 2 2', 'NEE').unread).toBe('EE');
  });

  test('the first return to the start ends the game', () => {
    const game = played('3\nG 2 2\nP 0 2', 'NSNS');
    expect(game.unread).toBe('NS');
    expect(game.endings).toEqual(['escaped']);
  });
});

describe('the score of a lost game', { tags: ['score-lost'] }, () => {
  test('a pit scores -1000', () => {
    expect(played('3\nP 1 0\nG 2 2', 'N').score).toBe(-1000);
  });
});

describe('the score with the prize', { tags: ['score-prize'] }, () => {
  test('4 steps score 996', () => {
    expect(played('3\nG 1 1\nP 2 2', 'NESW').score).toBe(996);
  });
});

describe('the score without the prize', { tags: ['score-explore'] }, () => {
  test('10 steps in a dungeon of size 4 score 60', () => {
    expect(played('4\nG 1 1\nP 3 3', 'NNNEESSSWW').score).toBe(60);
  });
});

describe('replay still works beside play', { tags: ['replay'] }, () => {
  test('after a game, a replay of the same moves finds the prize and scores 1000', () => {
    played('3\nG 1 1\nP 2 2', 'NESW');
    expect(replayed('3\nG 1 1\nP 2 2\nNESW').score).toBe(1000);
  });
});

describe('themes', { tags: ['theme'] }, () => {
  test('myTheme has words for every line', () => {
    const empty = THEME_LINES.filter((name) => !myTheme[name]?.trim());
    expect(empty).toEqual([]);
  });

  test('play uses myTheme when it is given no theme', () => {
    const { ask, prompts } = typing('');
    watch(() => play('3\nG 2 2', ask));
    expect(prompts[0]).toBe(myTheme.prompt);
  });
});
