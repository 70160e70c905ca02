import "../../csp-core/src/trace/viewer/theme.css";
import "./style/page.css";
import "./style/gallery.css";
import "./style/workbench.css";
import { render } from "preact";
import { route } from "./state/address.ts";
import { Gallery } from "./views/Gallery.tsx";
import { Magic } from "./views/Magic.tsx";
import { Workbench } from "./views/Workbench.tsx";

function App() {
  const now = route.value;
  if (now.view === "magic") return <Magic cell={now.cell} />;
  return now.view === "gallery" ? <Gallery /> : <Workbench opened={now} />;
}

render(<App />, document.body);
