import type { Game, Sport } from '@sluice/contracts';
import { LEAGUES } from '@sluice/seasons/espn';
import { BASEBALL } from './baseball/index.js';
import { BASKETBALL } from './basketball/index.js';
import { FOOTBALL } from './football/index.js';
import { HOCKEY } from './hockey/index.js';
import type { GameDefinition } from './game-definition.js';

const GAME_DEFINITIONS: Record<Game, GameDefinition> = {
  football: FOOTBALL,
  basketball: BASKETBALL,
  baseball: BASEBALL,
  hockey: HOCKEY,
};

export const gameOf = (sport: Sport): GameDefinition => GAME_DEFINITIONS[LEAGUES[sport].game];
