/*
 * The program that each sandbox runs. It holds a student's code and nothing else, and does what the
 * host asks, one request at a time. It blocks while it waits, so the student's promises move only when
 * the host gives it a turn. Nothing here is trusted: a submission may rewrite all of it.
 */
import { installAmbient } from './ambient.ts';
import { installClock } from './clock.ts';
import { installFileSystem } from './files.ts';
import { installGuards } from './guards.ts';
import { serve } from './link.ts';
import { installMachine } from './machine.ts';
import { installOutput } from './output.ts';
import { runProgram } from './program/run.ts';
import { perform } from './requests.ts';
import { installServers } from './servers.ts';
import { installTimers } from './timers.ts';

installGuards();
installMachine();
installFileSystem();
installOutput();
installServers();
installTimers();
installClock();
installAmbient();
serve(perform, runProgram);
