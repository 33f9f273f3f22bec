const PATHS = {
  play: "M7 5l12 7-12 7z",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  alert: "M12 4l9 16H3zM12 10v4M12 17v.1",
  search: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l5 5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  table: "M4 5h16v14H4zM4 10h16M10 10v9",
  library: "M4 4h4v16H4zM8 7h4v13H8zM14 7l4-1 3 13-4 1z",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.500 5l-3 14",
  graph:
    "M6 4a2 2 0 100 4 2 2 0 000-4zM18 8a2 2 0 100 4 2 2 0 000-4zM9 16a2 2 0 100 4 2 2 0 000-4zM8 6.700l8 2.600M6.500 8l2 8M16.500 11.500l-6 5",
  layers: "M12 4l9 4-9 4-9-4zM3 12l9 4 9-4M3 16l9 4 9-4",
  flow: "M3 4h7v6H3zM14 14h7v6h-7zM6.500 10v7H14",
  flask: "M9 3h6M10 3v7L5 20h14l-5-10V3M7.500 15h9",
  patch: "M12 4v8M8 8h8M8 18h8",
  store: "M5 6c0-4 14-4 14 0s-14 4-14 0v12c0 4 14 4 14 0V6M5 12c0 4 14 4 14 0",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 01-12 0zM12 17v4",
  key: "M8 11a4 4 0 100 8 4 4 0 000-8zM11 12l9-8M17 7l3 3",
  tag: "M4 4h8l8 8-8 8-8-8zM8.500 8.500v.1",
  menu: "M4 7h16M4 12h16M4 17h16",
  sliders: "M4 8h16M4 16h16M9 5v6M15 13v6",
  contrast: "M12 4a8 8 0 100 16 8 8 0 000-16v16M12 9h7M12 14h7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
