import { type Command, InvalidArgumentError, Option } from "commander";

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && least <= Number(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export interface PlaceOptions {
  isolation?: "auto" | "container" | "process";
  baseImage?: string;
  pinsFile?: string;
}

/** The options of every command that runs Hermes. */
export function withPlaceOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--isolation <kind>", "where plugins and Hermes run (default: auto)").choices([
        "auto",
        "container",
        "process",
      ]),
    )
    .option("--base-image <image>", "the image that containers are built on")
    .option("--pins-file <file>", "a pins.yaml that adds to the bundled one (default: ./pins.yaml)");
}
