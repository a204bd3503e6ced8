chart_bars: {en: Bar chart, de: Balkendiagramm, fr: Diagramme à barres, es: Gráfico de barras, pt: Gráfico de barras, it: Grafico a barre, pl: Wykres słupkowy}
chart_lines: {en: Line chart, de: Liniendiagramm, fr: Graphique en courbes, es: Gráfico de líneas, pt: Gráfico de linhas, it: Grafico a linee, pl: Wykres liniowy}
chart_stacked: {en: Stacked bar chart, de: Gestapeltes Balkendiagramm, fr: Diagramme à barres empilées, es: Gráfico de barras apiladas, pt: Gráfico de barras empilhadas, it: Grafico a barre in pila, pl: Wykres słupkowy skumulowany}
chance: {en: Chance, de: Chance, fr: Probabilité, es: Probabilidad, pt: Chance, it: Probabilità, pl: Szansa}
chance_at_least:
  en: Chance of this result or more
  de: Chance auf mindestens dieses Ergebnis
  fr: Chance d’obtenir au moins ce résultat
  es: Probabilidad de este resultado o más
  pt: Chance deste resultado ou mais
  it: Probabilità di almeno questo risultato
  pl: Szansa na co najmniej taki wynik
chance_at_most:
  en: Chance of this result or less
  de: Chance auf höchstens dieses Ergebnis
  fr: Chance d’obtenir au plus ce résultat
  es: Probabilidad de este resultado o menos
  pt: Chance deste resultado ou menos
  it: Probabilità di al massimo questo risultato
  pl: Szansa na co najwyżej taki wynik
rare_results:
  en: Drawn from {low} to {high}; other results are rare.
  de: Gezeigt von {low} bis {high}; andere Ergebnisse sind selten.
  fr: Tracé de {low} à {high} ; les autres résultats sont rares.
  es: Se muestra de {low} a {high}; los demás resultados son raros.
  pt: Mostra-se de {low} a {high}; os outros resultados são raros.
  it: Tracciato da {low} a {high}; gli altri risultati sono rari.
  pl: Pokazano wyniki od {low} do {high}; pozostałe są rzadkie.
in_percent: {en: figures in %, de: Angaben in %, fr: valeurs en %, es: cifras en %, pt: valores em %, it: valori in %, pl: wartości w %}
marked: {en: marked, de: markiert, fr: en évidence, es: destacado, pt: destacado, it: evidenziato, pl: wyróżnione}
even_odds: {en: Even odds, de: Fifty-fifty, fr: Une chance sur deux, es: Mitad de probabilidades, pt: Chances iguais, it: Una possibilità su due, pl: Pół na pół}
impossible: {en: Impossible, de: Unmöglich, fr: Impossible, es: Imposible, pt: Impossível, it: Impossibile, pl: Niemożliwe}
unlikely: {en: Unlikely, de: Unwahrscheinlich, fr: Improbable, es: Improbable, pt: Improvável, it: Improbabile, pl: Mało prawdopodobne}
likely: {en: Likely, de: Wahrscheinlich, fr: Probable, es: Probable, pt: Provável, it: Probabile, pl: Prawdopodobne}
certain: {en: Certain, de: Sicher, fr: Certain, es: Seguro, pt: Certo, it: Certo, pl: Pewne}
