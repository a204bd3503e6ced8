change_report: {en: Change report, de: Änderungsbericht, fr: Rapport des modifications, es: Informe de cambios, pt: Relatório de alterações, it: Rapporto delle modifiche, pl: Raport zmian}
changes_since: {en: Since, de: Seit, fr: Depuis, es: Desde, pt: Desde, it: Da, pl: Od}
changes_with: {en: With, de: Mit, fr: Avec, es: Con, pt: Com, it: Con, pl: Z opcją}
rules_changed: {en: Changes to the rules, de: Regeländerungen, fr: Règles modifiées, es: Cambios en las reglas, pt: Alterações nas regras, it: Modifiche alle regole, pl: Zmiany zasad}
cells_moved: {en: Derived cells moved, de: Berechnete Zellen, fr: Cases recalculées, es: Celdas recalculadas, pt: Células recalculadas, it: Celle ricalcolate, pl: Przeliczone komórki}
text_figures: {en: Figures in the text, de: Zahlen im Text, fr: Chiffres du texte, es: Cifras del texto, pt: Números no texto, it: Cifre nel testo, pl: Liczby w tekście}
claims_broken: {en: Claims that broke, de: Widerlegte Aussagen, fr: Affirmations démenties, es: Afirmaciones que fallan, pt: Afirmações que falham, it: Affermazioni smentite, pl: Obalone twierdzenia}
claims_mended: {en: Claims that were mended, de: Berichtigte Aussagen, fr: Affirmations rétablies, es: Afirmaciones corregidas, pt: Afirmações corrigidas, it: Affermazioni corrette, pl: Poprawione twierdzenia}
to_reprint: {en: Pages to reprint, de: Neu zu drucken, fr: Pages à réimprimer, es: Páginas para reimprimir, pt: Páginas a reimprimir, it: Pagine da ristampare, pl: Strony do przedruku}
page_of: {en: "page {pages} of {total}", de: "Seite {pages} von {total}", fr: "page {pages} sur {total}", es: "página {pages} de {total}", pt: "página {pages} de {total}", it: "pagina {pages} di {total}", pl: "strona {pages} z {total}"}
pages_of: {en: "pages {pages} of {total}", de: "Seiten {pages} von {total}", fr: "pages {pages} sur {total}", es: "páginas {pages} de {total}", pt: "páginas {pages} de {total}", it: "pagine {pages} di {total}", pl: "strony {pages} z {total}"}
nothing_to_reprint: {en: Every page prints as before., de: Alle Seiten bleiben gleich., fr: Aucune page ne change., es: Ninguna página cambia., pt: Nenhuma página muda., it: Nessuna pagina cambia., pl: Żadna strona się nie zmienia.}
pages_only: {en: "For players: the changed pages, without the rules behind them.", de: "Für Spielende: die geänderten Seiten, ohne die Regeln dahinter.", fr: "Pour les joueurs : les pages modifiées, sans les règles sous-jacentes.", es: "Para los jugadores: las páginas modificadas, sin las reglas subyacentes.", pt: "Para os jogadores: as páginas alteradas, sem as regras subjacentes.", it: "Per i giocatori: le pagine modificate, senza le regole sottostanti.", pl: "Dla graczy: zmienione strony, bez stojących za nimi zasad."}
largest_swings: {en: Largest swings, de: Größte Ausschläge, fr: Plus grands écarts, es: Mayores variaciones, pt: Maiores variações, it: Variazioni maggiori, pl: Największe różnice}
percentage_points: {en: pts, de: Pp., fr: pts, es: p.p., pt: p.p., it: p.p., pl: p.p.}
now_impossible: {en: Now impossible, de: Jetzt unmöglich, fr: Désormais impossible, es: Ahora imposible, pt: Agora impossível, it: Ora impossibile, pl: Teraz niemożliwe}
now_certain: {en: Now certain, de: Jetzt sicher, fr: Désormais certain, es: Ahora seguro, pt: Agora certo, it: Ora certo, pl: Teraz pewne}
now_possible: {en: Now possible, de: Jetzt möglich, fr: Désormais possible, es: Ahora posible, pt: Agora possível, it: Ora possibile, pl: Teraz możliwe}
now_uncertain: {en: No longer certain, de: Nicht mehr sicher, fr: Désormais incertain, es: Ya no es seguro, pt: Já não é certo, it: Non più certo, pl: Już niepewne}
before: {en: Before, de: Vorher, fr: Avant, es: Antes, pt: Antes, it: Prima, pl: Przed}
after: {en: After, de: Nachher, fr: Après, es: Después, pt: Depois, it: Dopo, pl: Po}
before_and_after: {en: Before and after, de: Vorher und nachher, fr: Avant et après, es: Antes y después, pt: Antes e depois, it: Prima e dopo, pl: Przed i po}
table_by_table: {en: Table by table, de: Tabelle für Tabelle, fr: Table par table, es: Tabla por tabla, pt: Tabela a tabela, it: Tabella per tabella, pl: Tabela po tabeli}
changed_pages: {en: Where the pages changed, de: Geänderte Seiten, fr: Pages modifiées, es: Páginas modificadas, pt: Páginas alteradas, it: Pagine modificate, pl: Zmienione strony}
cells_of: {en: "{count} of {total} cells", de: "{count} von {total} Zellen", fr: "{count} cases sur {total}", es: "{count} de {total} celdas", pt: "{count} de {total} células", it: "{count} celle su {total}", pl: "komórki: {count} z {total}"}
and_more: {en: "and {count} more", de: "und {count} weitere", fr: "et {count} de plus", es: "y {count} más", pt: "e mais {count}", it: "e {count} in più", pl: "i jeszcze {count}"}
shown_in_part: {en: Part of the table., de: Auszug aus der Tabelle., fr: Extrait de la table., es: Parte de la tabla., pt: Parte da tabela., it: Parte della tabella., pl: Fragment tabeli.}
added: {en: added, de: hinzugefügt, fr: ajout, es: adición, pt: adição, it: aggiunta, pl: dodano}
removed: {en: removed, de: entfernt, fr: suppression, es: eliminación, pt: remoção, it: rimozione, pl: usunięto}
edit_option: {en: option, de: Option, fr: option, es: opción, pt: opção, it: opzione, pl: opcja}
edit_mechanic: {en: mechanic, de: Mechanik, fr: mécanique, es: mecánica, pt: mecânica, it: meccanica, pl: mechanika}
edit_table: {en: table, de: Tabelle, fr: table, es: tabla, pt: tabela, it: tabella, pl: tabela}
edit_title: {en: title, de: Titel, fr: titre, es: título, pt: título, it: titolo, pl: tytuł}
edit_note: {en: note, de: Anmerkung, fr: note, es: nota, pt: nota, it: nota, pl: uwaga}
edit_roll: {en: roll, de: Wurf, fr: jet, es: tirada, pt: rolagem, it: tiro, pl: rzut}
edit_row: {en: row, de: Zeile, fr: ligne, es: fila, pt: linha, it: riga, pl: wiersz}
edit_column: {en: column, de: Spalte, fr: colonne, es: columna, pt: coluna, it: colonna, pl: kolumna}
edit_bands: {en: ranges, de: Bereiche, fr: plages, es: rangos, pt: faixas, it: intervalli, pl: zakresy}
edit_order: {en: order, de: Reihenfolge, fr: ordre, es: orden, pt: ordem, it: ordine, pl: kolejność}
