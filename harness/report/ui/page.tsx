/** @jsxRuntime automatic @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import { render } from "preact-render-to-string";
import { STYLES } from "./styles.ts";

/** The pages hold text from plugins and prompts, so they run no script and load nothing. */
export const CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'";

interface Page {
  lang: string;
  title: string;
  /** Added to the shared styles. */
  styles: string;
  /** Stands in the top bar, after the product's name. */
  bar: ComponentChildren;
  body: ComponentChildren;
}

export function renderPage({ lang, title, styles, bar, body }: Page): string {
  const html = render(
    <html lang={lang}>
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={CONTENT_POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLES + styles }} />
      </head>
      <body>
        <header class="top">
          <div>
            <span class="brand">hermes-certify</span>
            {bar}
          </div>
        </header>
        <main>{body}</main>
      </body>
    </html>,
  );
  return `<!doctype html>\n${html}\n`;
}
