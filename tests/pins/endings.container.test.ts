import { testEndings } from "./endings.ts";

testEndings("container");
