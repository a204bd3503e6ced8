web_handbook: {en: Handbook, de: Handbuch, fr: Manuel, es: Manual, pt: Manual, it: Manuale, pl: Podręcznik}
web_screen: {en: GM screen, de: Spielleitungsschirm, fr: Écran du MJ, es: Pantalla del DJ, pt: Escudo do mestre, it: Schermo del GM, pl: Ekran MG}
web_sheet: {en: Character sheet, de: Charakterbogen, fr: Feuille de personnage, es: Hoja de personaje, pt: Ficha de personagem, it: Scheda del personaggio, pl: Karta postaci}
web_cards: {en: Cards, de: Karten, fr: Cartes, es: Cartas, pt: Cartas, it: Carte, pl: Karty}
web_zine: {en: Zine, de: Zine, fr: Zine, es: Fanzine, pt: Zine, it: Zine, pl: Zin}
web_minizine: {en: Mini-zine, de: Mini-Zine, fr: Mini-zine, es: Minifanzine, pt: Minizine, it: Mini-zine, pl: Minizin}
web_pamphlet: {en: Pamphlet, de: Faltblatt, fr: Dépliant, es: Tríptico, pt: Folheto, it: Pieghevole, pl: Ulotka}
web_downloads: {en: Downloads, de: Downloads, fr: Téléchargements, es: Descargas, pt: Downloads, it: Download, pl: Do pobrania}
web_skip: {en: Skip to the text, de: Zum Text springen, fr: Aller au texte, es: Ir al texto, pt: Ir para o texto, it: Vai al testo, pl: Przejdź do tekstu}
web_dark: {en: Dark mode, de: Dunkles Design, fr: Mode sombre, es: Modo oscuro, pt: Modo escuro, it: Tema scuro, pl: Tryb ciemny}
web_search: {en: Search, de: Suchen, fr: Rechercher, es: Buscar, pt: Pesquisar, it: Cerca, pl: Szukaj}
web_found: {en: Results, de: Treffer, fr: Résultats, es: Resultados, pt: Resultados, it: Risultati, pl: Wyniki}
web_nothing_found: {en: Nothing found, de: Keine Treffer, fr: Aucun résultat, es: Sin resultados, pt: Nada encontrado, it: Nessun risultato, pl: Brak wyników}
web_roll: {en: Roll, de: Würfle, fr: Lancer, es: Tirar, pt: Rolar, it: Tira, pl: Rzuć}
web_back: {en: Back to the text, de: Zurück zum Text, fr: Retour au texte, es: Volver al texto, pt: Voltar ao texto, it: Torna al testo, pl: Wróć do tekstu}
