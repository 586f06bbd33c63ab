import type { JSX } from "preact";
import { fine } from "./geometry";
import { chance } from "./scatter";

const luck = chance(1781);
const SPECKS = Array.from({ length: 110 }, () => `M${fine(luck() * 13)} ${fine(luck() * 13)}h.01`).join("");

const CROWNS = [
  "M-.42-.22c-.27-.04-.3-.38-.08-.47-.04-.25.24-.38.38-.26.14-.18.47-.08.46.14.26.02.32.36.12.45.02.2-.26.28-.38.16-.14.12-.4.12-.5-.02z",
  "M-.36-.24c-.24-.06-.24-.36-.05-.44-.08-.24.12-.42.28-.36.12-.2.42-.1.42.12.22.06.22.3.12.38.16.16 0 .38-.24.33-.16.1-.4.1-.53-.03z",
  "M-.46-.24c-.2-.1-.14-.38.06-.4.02-.24.32-.32.46-.18.2-.1.42.06.36.24.22.12.1.42-.14.38-.12.1-.3.08-.38 0-.12.06-.28.06-.36-.04z",
];

const BOULDERS = [
  {
    lit: "M-.44.22l-.03-.26.17-.26.34-.08.3.16.13.3-.07.16z",
    shade: "M.04-.38l.3.16.13.3-.07.16-.36-.01.11-.28z",
  },
  {
    lit: "M-.5.24l.04-.24.2-.1.14.08.04-.24.26-.1.24.2.06.4z",
    shade: "M.18-.36l.24.2.06.4h-.3l.07-.3zM-.26-.1l.14.08.03.26h-.14z",
  },
];

/** The symbols and patterns of the map, in inches. They are drawn once and used by every map on the page. */
export function Engravings(): JSX.Element {
  return (
    <svg class="engravings" aria-hidden="true">
      <defs>
        {CROWNS.map((crown, nth) => (
          <g key={crown} id={`tree-${nth}`} transform="translate(0 .45)">
            <path d="M-.05.08h.62M.08.15h.42M.14.01h.4" stroke="#5b5a33" stroke-width=".04" opacity=".45" />
            <path d="M-.06.1l.025-.36h.07l.035.36z" fill="#5d4a2c" />
            <path d={crown} fill="currentColor" stroke="#4f5f36" stroke-width=".04" stroke-linejoin="round" />
            <path
              d="M.3-.52c0 .12-.08.18-.18.18M.1-.44c-.02.1-.12.14-.22.1M.18-.7c.04.06.02.14-.04.18"
              fill="none"
              stroke="#4f5f36"
              stroke-width=".035"
              stroke-linecap="round"
              opacity=".7"
            />
          </g>
        ))}
        <g id="pine" transform="translate(0 .5)">
          <path d="M0 .08h.55M.1.15h.36" stroke="#5b5a33" stroke-width=".04" opacity=".45" />
          <path d="M-.04.1v-.3h.08v.3z" fill="#5d4a2c" />
          <path
            d="M0-1.25l.22.4h-.09l.21.33h-.12l.22.36h-.88l.22-.36h-.12l.21-.33h-.09z"
            fill="#68855a"
            stroke="#3d5233"
            stroke-width=".04"
            stroke-linejoin="round"
          />
        </g>
        <g id="tuft" fill="none" stroke-width=".045" stroke-linecap="round">
          <path d="M0 0v-.36M-.1 0l-.07-.28M.1 0l.07-.28M-.2 0l-.12-.16M.2 0l.12-.16" stroke="#5a7757" />
          <path d="M-.46.05h.92M-.2.17h.5" stroke="#6f9aa8" />
        </g>
        <g id="rock" stroke="#75664c" stroke-width=".04" stroke-linejoin="round" stroke-linecap="round">
          <path d="M-.34.12l.07-.26.2-.12.2.1.1.28zM.2.12l.08-.15.14.02.06.13z" fill="#ddd0b2" />
          <path d="M0-.14l.05.24M.09-.08l.04.18M-.5.2h.2M.1.22h.4" fill="none" />
        </g>
        {BOULDERS.map(({ lit, shade }, nth) => (
          <g key={lit} id={`boulder-${nth}`} stroke="#574f42" stroke-width=".04" stroke-linejoin="round">
            <path d="M-.2.3h.8M.1.37h.4" opacity=".5" />
            <path d={lit} fill="#dcd6c6" />
            <path d={shade} fill="#a79f8d" stroke-width=".025" />
          </g>
        ))}
        <g id="scrub" fill="none" stroke="#7d7a48" stroke-width=".045" stroke-linecap="round">
          <path d="M-.26.06c-.1-.2.1-.3.18-.2.04-.18.28-.12.24.04.14-.02.18.12.1.16M-.34.12h.72" />
        </g>
        <g id="house">
          <path d="M-.44-.22h1v.62h-1z" fill="#3a2c1c" opacity=".55" />
          <path d="M-.5-.31h1v.62h-1z" fill="#c4735a" stroke="#5a2f22" stroke-width=".045" />
          <path d="M-.5.31l.24-.31h.52l.24.31z" fill="#a0523e" />
          <path d="M-.5-.31l.24.31h.52l.24-.31" fill="none" stroke="#5a2f22" stroke-width=".03" />
        </g>
        <pattern id="furrows" width="1" height=".36" patternUnits="userSpaceOnUse">
          <path d="M0 .18h1" stroke="#b39b55" stroke-width=".055" stroke-dasharray=".26 .0733" />
        </pattern>
        <pattern id="ripples" width="2.2" height=".8" patternUnits="userSpaceOnUse">
          <path d="M.1.2h.9M1.3.2h.4M.7.6h.5M1.4.6h.7" stroke="#7ba3ae" stroke-width=".045" />
        </pattern>
        <pattern id="grain" width="13" height="13" patternUnits="userSpaceOnUse">
          <path d={SPECKS} stroke="#a8935f" stroke-width=".07" stroke-linecap="round" opacity=".4" />
        </pattern>
        <radialGradient id="foxing" r=".75">
          <stop offset=".55" stop-color="#a98a48" stop-opacity="0" />
          <stop offset="1" stop-color="#a98a48" stop-opacity=".2" />
        </radialGradient>
      </defs>
    </svg>
  );
}
