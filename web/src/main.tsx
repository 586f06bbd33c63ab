import { type JSX, render } from "preact";
import { BeforePage } from "./before/BeforePage";
import { address } from "./common/address";
import { DesignPage } from "./editor/DesignPage";
import { EditorPage } from "./editor/EditorPage";
import { LabPage } from "./lab/LabPage";
import { StudyPage } from "./lab/StudyPage";
import { Engravings } from "./map/Engravings";
import { SetUpPage } from "./pages/SetUpPage";
import { StartPage } from "./pages/StartPage";
import { OddsPage } from "./study/OddsPage";
import { RulesPage } from "./study/RulesPage";
import { TablePage } from "./table/TablePage";
import { DeskPage } from "./umpire/DeskPage";
import { MusterPage } from "./umpire/MusterPage";
import "./style/index.css";

function Page(): JSX.Element {
  const [, page, id] = address.value.split("/");
  if (page === "game" && id) return <TablePage key={id} id={id} />;
  if (page === "set-up") return <SetUpPage key={id} id={id} />;
  if (page === "new" && id) return <BeforePage key={id} ruleset={id} />;
  if (page === "rules" && id) return <RulesPage key={id} ruleset={id} />;
  if (page === "odds" && id) return <OddsPage key={id} ruleset={id} />;
  if (page === "umpire") return <MusterPage key={id} id={id} />;
  if (page === "desk" && id) return <DeskPage key={id} id={id} />;
  if (page === "lab") return <LabPage />;
  if (page === "study" && id) return <StudyPage key={id} id={id} />;
  if (page === "design") return id ? <EditorPage key={id} id={id} /> : <DesignPage />;
  return <StartPage />;
}

render(
  <>
    <Engravings />
    <Page />
  </>,
  document.getElementById("app") ?? document.body,
);
