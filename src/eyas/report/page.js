for (const figure of document.querySelectorAll("figure:has(script)")) {
  const plot = JSON.parse(figure.querySelector("script").textContent);
  plot.layout = {
    height: 340,
    margin: { l: 60, r: 16, t: 52, b: 48 },
    font: { family: "system-ui, sans-serif" },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    ...plot.layout,
  };
  plot.config = { responsive: true, displaylogo: false };
  Plotly.newPlot(figure.querySelector("div"), plot);
}
