epub_title_page: {en: Title page, de: Titelseite, fr: Page de titre, es: Portada, pt: Folha de rosto, it: Frontespizio, pl: Strona tytułowa}
epub_credits: {en: Credits, de: Impressum, fr: Crédits, es: Créditos, pt: Créditos, it: Crediti, pl: Strona redakcyjna}
epub_landmarks: {en: Parts of the book, de: Teile des Buches, fr: Parties du livre, es: Partes del libro, pt: Partes do livro, it: Parti del libro, pl: Części książki}
# Stores show this beside the book.
epub_accessibility:
  en: The text can be resized and read aloud. Headings and tables are marked up as such.
  de: Der Text kann vergrößert und vorgelesen werden. Überschriften und Tabellen sind als solche ausgezeichnet.
  fr: Le texte peut être agrandi et lu à voix haute. Les titres et les tableaux sont balisés.
  es: El texto se puede ampliar y leer en voz alta. Los títulos y las tablas están etiquetados.
  pt: O texto pode ser ampliado e lido em voz alta. Os títulos e as tabelas estão marcados.
  it: Il testo può essere ingrandito e letto ad alta voce. I titoli e le tabelle sono marcati.
  pl: Tekst można powiększać i odczytywać na głos. Nagłówki i tabele są oznaczone.
