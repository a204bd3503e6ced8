contents: {en: Contents, de: Inhalt, fr: Sommaire, es: Contenido, pt: Sumário, it: Indice, pl: Spis treści}
list_of_tables: {en: Tables, de: Tabellen, fr: Tables, es: Tablas, pt: Tabelas, it: Tabelle, pl: Spis tabel}
index: {en: Index, de: Register, fr: Index, es: Índice alfabético, pt: Índice remissivo, it: Indice analitico, pl: Indeks}
chapter: {en: Chapter, de: Kapitel, fr: Chapitre, es: Capítulo, pt: Capítulo, it: Capitolo, pl: Rozdział}
page_abbreviation: {en: p., de: S., fr: p., es: pág., pt: p., it: p., pl: s.}
before_page_number: {en: ", "}
after_page_number: {en: ""}
continued: {en: continued, de: Fortsetzung, fr: suite, es: continuación, pt: continuação, it: segue, pl: ciąg dalszy}
notes: {en: Notes, de: Notizen, fr: Notes, es: Notas, pt: Anotações, it: Appunti, pl: Notatki}
cover: {en: Cover, de: Umschlag, fr: Couverture, es: Cubierta, pt: Capa, it: Copertina, pl: Okładka}
