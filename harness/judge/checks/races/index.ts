import type { Check } from "../check.ts";
import { racedAnswersCheck } from "./answers.ts";
import { deadlockCheck } from "./deadlock.ts";
import { overlapCheck } from "./overlap.ts";

export const racesChecks: Check[] = [overlapCheck, deadlockCheck, racedAnswersCheck];
