import { testSources } from "./sources.ts";

testSources("container");
