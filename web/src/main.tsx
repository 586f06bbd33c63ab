import { type JSX, render } from "preact";
import { BeforePage } from "./before/BeforePage";
import { address, openings } from "./common/address";
import { Problem } from "./common/bits";
import { hosting, meetServer, server } from "./common/host";
import { Room } from "./common/Room";
import { useAnswer } from "./common/useAnswer";
import { DesignPage } from "./editor/DesignPage";
import { EditorPage } from "./editor/EditorPage";
import { Door } from "./friends/Door";
import { LabPage } from "./lab/LabPage";
import { StudyPage } from "./lab/StudyPage";
import { Engravings } from "./map/Engravings";
import { GuestPage } from "./pages/GuestPage";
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
  if ((page === "game" || page === "desk") && id) {
    return (
      <Door key={id} id={id} umpired={page === "desk"}>
        {page === "desk" ? <DeskPage id={id} /> : <TablePage id={id} />}
      </Door>
    );
  }
  if (page === "rules" && id) return <RulesPage key={id} ruleset={id} />;
  if (page === "odds" && id) return <OddsPage key={id} ruleset={id} />;
  if (!hosting.value) return <GuestPage />;
  if (page === "set-up" || page === "friends")
    return <SetUpPage key={id} id={id} friends={page === "friends"} />;
  if (page === "new" && id) return <BeforePage key={id} ruleset={id} />;
  if (page === "umpire") return <MusterPage key={id} id={id} />;
  if (page === "lab") return <LabPage key={id} draft={id} />;
  if (page === "study" && id) return <StudyPage key={id} id={id} />;
  if (page === "design") return id ? <EditorPage key={id} id={id} /> : <DesignPage />;
  return <StartPage />;
}

function App(): JSX.Element {
  // The host's key lasts only as long as the server runs, so it is tried at each page.
  const { value: admitted, error } = useAnswer(meetServer, [address.value, openings.value]);
  if (admitted === false) {
    return (
      <Room title="This host's link no longer works">
        <p role="alert">Linstock prints a new one each time it is started. Open the latest.</p>
        <a href="/" class="button">
          To the start page
        </a>
      </Room>
    );
  }
  return server.value ? <Page key={openings.value} /> : <Problem text={error?.message} />;
}

render(
  <>
    <Engravings />
    <App />
  </>,
  document.getElementById("app") ?? document.body,
);
