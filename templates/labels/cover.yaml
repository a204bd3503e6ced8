version: {en: Version, de: Version, fr: Version, es: Versión, pt: Versão, it: Versione, pl: Wersja}
# Not printed: the words that a cover's title may set small, on a line of their own.
minor_words:
  en: a an and at but by for from in into of on or the to with &
  de: am das dem den der des die ein eine für im in mit und vom von zu zum zur &
  fr: à au aux dans de des du en et la le les pour sur un une &
  es: a al con de del el en la las los para un una y &
  pt: a as com da das de do dos e em na no o os para um uma &
  it: a al con da dei del della delle di e gli i il in la le lo nel per un una &
  pl: dla do i na o od w z ze &
inside_front: {en: Inside the front cover, de: Vordere Umschlaginnenseite, fr: Deuxième de couverture, es: Interior de la cubierta, pt: Segunda capa, it: Seconda di copertina, pl: Druga strona okładki}
inside_back: {en: Inside the back cover, de: Hintere Umschlaginnenseite, fr: Troisième de couverture, es: Interior de la contracubierta, pt: Terceira capa, it: Terza di copertina, pl: Trzecia strona okładki}
