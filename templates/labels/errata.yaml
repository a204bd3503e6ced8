errata: {en: Errata, de: Errata, fr: Errata, es: Fe de erratas, pt: Errata, it: Errata corrige, pl: Errata}
errata_from: {en: "From version {version}", de: "Von Version {version}", fr: "De la version {version}", es: "De la versión {version}", pt: "Da versão {version}", it: "Dalla versione {version}", pl: "Od wersji {version}"}
errata_since: {en: "From the text of {date}", de: "Vom Stand {date}", fr: "Du texte du {date}", es: "Del texto del {date}", pt: "Do texto de {date}", it: "Dal testo del {date}", pl: "Od tekstu z {date}"}
errata_to: {en: "to version {version}", de: "zu Version {version}", fr: "à la version {version}", es: "a la versión {version}", pt: "para a versão {version}", it: "alla versione {version}", pl: "do wersji {version}"}
errata_old_words: {en: Old words are struck out., de: Alter Text ist durchgestrichen., fr: L’ancien texte est barré., es: El texto antiguo está tachado., pt: O texto antigo está riscado., it: Il vecchio testo è barrato., pl: Stary tekst jest przekreślony.}
errata_new_words: {en: New words are bold., de: Neuer Text ist fett., fr: Le nouveau est en gras., es: "El nuevo, en negrita.", pt: O novo está em negrito., it: Il nuovo è in grassetto., pl: Nowy jest pogrubiony.}
errata_pages: {en: Page numbers are those of the older printing., de: Die Seitenzahlen gelten für den älteren Druck., fr: Les pages sont celles de l’ancien tirage., es: Las páginas son las de la impresión anterior., pt: As páginas são as da impressão anterior., it: Le pagine sono quelle della stampa precedente., pl: Numery stron dotyczą starszego wydania.}
errata_none: {en: Nothing has changed., de: Nichts hat sich geändert., fr: Rien n’a changé., es: No ha cambiado nada., pt: Nada mudou., it: Nulla è cambiato., pl: Nic się nie zmieniło.}
errata_now: {en: now, de: jetzt, fr: désormais, es: ahora, pt: agora, it: ora, pl: teraz}
errata_add: {en: "Add:", de: "Einfügen:", fr: "Ajouter :", es: "Añadir:", pt: "Acrescentar:", it: "Aggiungere:", pl: "Dodaj:"}
errata_delete: {en: "Delete:", de: "Streichen:", fr: "Supprimer :", es: "Suprimir:", pt: "Excluir:", it: "Eliminare:", pl: "Usuń:"}
errata_moved_here: {en: "Moved here:", de: "Hierher verschoben:", fr: "Déplacé ici :", es: "Trasladado aquí:", pt: "Movido para cá:", it: "Spostato qui:", pl: "Przeniesiono tutaj:"}
errata_moved_from: {en: "Moved here from:", de: "Hierher verschoben aus:", fr: "Déplacé ici depuis :", es: "Trasladado aquí desde:", pt: "Movido para cá de:", it: "Spostato qui da:", pl: "Przeniesiono tutaj z:"}
errata_moved_section: {en: This section has moved., de: Dieser Abschnitt wurde verschoben., fr: Cette section a été déplacée., es: Esta sección se ha trasladado., pt: Esta seção mudou de lugar., it: Questa sezione è stata spostata., pl: Tę sekcję przeniesiono.}
errata_new_heading: {en: "Heading:", de: "Überschrift:", fr: "Titre :", es: "Título:", pt: "Título:", it: "Titolo:", pl: "Nagłówek:"}
errata_new_section: {en: New section., de: Neuer Abschnitt., fr: Nouvelle section., es: Sección nueva., pt: Nova seção., it: Nuova sezione., pl: Nowa sekcja.}
errata_new_chapter: {en: New chapter., de: Neues Kapitel., fr: Nouveau chapitre., es: Capítulo nuevo., pt: Novo capítulo., it: Nuovo capitolo., pl: Nowy rozdział.}
errata_delete_section: {en: Delete this section., de: Diesen Abschnitt streichen., fr: Supprimer cette section., es: Suprimir esta sección., pt: Excluir esta seção., it: Eliminare questa sezione., pl: Usuń tę sekcję.}
errata_delete_chapter: {en: Delete this chapter., de: Dieses Kapitel streichen., fr: Supprimer ce chapitre., es: Suprimir este capítulo., pt: Excluir este capítulo., it: Eliminare questo capitolo., pl: Usuń ten rozdział.}
errata_in_table: {en: In the table, de: In der Tabelle, fr: Dans la table, es: En la tabla, pt: Na tabela, it: Nella tabella, pl: W tabeli}
errata_new_table: {en: "New table:", de: "Neue Tabelle:", fr: "Nouvelle table :", es: "Tabla nueva:", pt: "Nova tabela:", it: "Nuova tabella:", pl: "Nowa tabela:"}
errata_delete_table: {en: Delete the table, de: "Tabelle streichen:", fr: Supprimer la table, es: Suprimir la tabla, pt: Excluir a tabela, it: Eliminare la tabella, pl: Usuń tabelę}
errata_new_chart: {en: "New chart:", de: "Neues Diagramm:", fr: "Nouveau graphique :", es: "Gráfico nuevo:", pt: "Novo gráfico:", it: "Nuovo grafico:", pl: "Nowy wykres:"}
errata_changed_chart: {en: "Redrawn chart:", de: "Geändertes Diagramm:", fr: "Graphique modifié :", es: "Gráfico modificado:", pt: "Gráfico alterado:", it: "Grafico modificato:", pl: "Zmieniony wykres:"}
errata_delete_chart: {en: Delete the chart, de: "Diagramm streichen:", fr: Supprimer le graphique, es: Suprimir el gráfico, pt: Excluir o gráfico, it: Eliminare il grafico, pl: Usuń wykres}
errata_new_picture: {en: "New picture:", de: "Neues Bild:", fr: "Nouvelle image :", es: "Imagen nueva:", pt: "Nova imagem:", it: "Nuova immagine:", pl: "Nowa ilustracja:"}
errata_changed_picture: {en: "Changed picture:", de: "Geändertes Bild:", fr: "Image modifiée :", es: "Imagen modificada:", pt: "Imagem alterada:", it: "Immagine modificata:", pl: "Zmieniona ilustracja:"}
errata_delete_picture: {en: Delete the picture, de: "Bild streichen:", fr: Supprimer l’image, es: Suprimir la imagen, pt: Excluir a imagem, it: Eliminare l’immagine, pl: Usuń ilustrację}
